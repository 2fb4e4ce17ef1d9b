# Case generation, the libFuzzer target and triage.
tilecheck_runtime_module(generation generation tilecheck_buckets tilecheck_contract tilecheck_cpp_text tilecheck_relations)
tilecheck_runtime_module(target search/target tilecheck_generation tilecheck_isolation)

# Linked whole into sanitized workers, where it is the only code that knows libFuzzer.
tilecheck_module(fuzzer_hooks search/hooks)
target_compile_options(tilecheck_fuzzer_hooks PRIVATE -fno-omit-frame-pointer)
tilecheck_linked_into_workers(tilecheck_fuzzer_hooks)

tilecheck_module(corpus search/corpus tilecheck_generation tilecheck_files)
tilecheck_module(relation_learning triage/relations tilecheck_generation)
tilecheck_module(triage triage tilecheck_relation_learning tilecheck_target tilecheck_checks)
tilecheck_module(property_search search/properties tilecheck_generation tilecheck_isolation tilecheck_property rapidcheck)
set_target_properties(tilecheck_property_search PROPERTIES UNITY_BUILD OFF)  # libtilecheck.so takes it without RapidCheck.
tilecheck_module(kernel_search search/kernel tilecheck_triage)
tilecheck_module(drafting drafting tilecheck_generation)
tilecheck_module(diff diff tilecheck_generation tilecheck_isolation)

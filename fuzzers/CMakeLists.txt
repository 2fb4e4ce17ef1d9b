# Case generation, the libFuzzer target and triage.
tilecheck_runtime_module(generation generation tilecheck_model)

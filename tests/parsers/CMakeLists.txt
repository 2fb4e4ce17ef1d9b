# What all our parsers are held to: round trips, limits, stored versions, and fuzzing.
set(parsers tilecheck_builder tilecheck_campaign tilecheck_corpus tilecheck_golden tilecheck_import tilecheck_kernel
  tilecheck_session)
file(GLOB parser_tests CONFIGURE_DEPENDS *_test.cc)
tilecheck_test(parsers_test "${parser_tests}" ${parsers} rapidcheck)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  return()
endif()

# The parsers again, instrumented. They are linted in their own modules, so they stay out of the compile commands.
function(instrumented_unit name)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "_test\\.cc$")
  target_sources(instrumented_parsers PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()
add_library(instrumented_parsers OBJECT)
set_target_properties(instrumented_parsers PROPERTIES UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
instrumented_unit(model harness/model/*.cc)
instrumented_unit(files harness/files/*.cc harness/profiles/*.cc)
instrumented_unit(records harness/golden/*.cc fuzzers/search/corpus/*.cc tools/report/baseline/*.cc tools/campaign/store.cc
  tools/report/finding_json.cc tools/app/session/project_file.cc tools/app/spec/*.cc)
instrumented_unit(contracts harness/contract/*.cc)
instrumented_unit(import tools/import/*.cc)
instrumented_unit(kernel harness/checks/kernel_text/*.cc)
instrumented_unit(sources tools/build/host/cmake_lists.cc tools/build/host/kernel_tiling_header.cc tools/build/host/source_file.cc)
set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr,function -fno-sanitize-recover=all)
option(TILECHECK_LONG_PARSER_FUZZ "Build parser_fuzz for long runs, which takes twice as long" OFF)
target_compile_options(instrumented_parsers PUBLIC ${sanitize} -gline-tables-only -D_GLIBCXX_ASSERTIONS
  "$<IF:$<BOOL:${TILECHECK_LONG_PARSER_FUZZ}>,-O1,-O0;-fsanitize-address-use-after-return=never>"
  -fsanitize-coverage-allowlist=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/covered.txt
  -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/without_ubsan.txt)
target_link_libraries(instrumented_parsers PUBLIC tilecheck_options)

add_executable(parser_fuzz fuzz/json_mutation.cc fuzz/parser_fuzz_main.cc fuzz/targets.cc)
set_target_properties(parser_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# The modules supply what is not instrumented. Of two definitions, the linker takes the first, which is instrumented.
target_link_libraries(parser_fuzz PRIVATE instrumented_parsers tilecheck_testing ${parsers})
target_link_options(parser_fuzz PRIVATE ${sanitize} -fuse-ld=lld -Wl,--allow-multiple-definition)
foreach(group cases records profiles import contracts kernel sources codec)
  add_test(NAME parser_fuzz_${group} COMMAND parser_fuzz ${group} -seed=1 -runs=1000 -print_funcs=0)
endforeach()

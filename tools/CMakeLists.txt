tilecheck_module(project_build build/project tilecheck_cpp_text tilecheck_files)
tilecheck_module(slicing build/slicing tilecheck_kernel)
tilecheck_module(builder build/host tilecheck_project_build tilecheck_slicing tilecheck_profiles tilecheck_isolation)
# std::stable_sort in libstdc++ 12 calls a function that the same library deprecates.
target_compile_options(tilecheck_builder PRIVATE -Wno-deprecated-declarations)
tilecheck_module(spec app/spec tilecheck_files)
tilecheck_module(report report tilecheck_spec tilecheck_checks tilecheck_isolation pugixml::pugixml)
tilecheck_module(page report/page tilecheck_report)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page/page.js report/page/page.css)
file(READ report/page/page.js PAGE_SCRIPT)
file(READ report/page/page.css PAGE_STYLE)
configure_file(report/page/page_files.cc.in page_files.cc @ONLY)
target_sources(tilecheck_page PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_files.cc)
tilecheck_module(coverage build/coverage tilecheck_builder)
tilecheck_module(gtest runners/gtest tilecheck_coverage tilecheck_report)
tilecheck_stage_headers(build/host/coverage_ignorelist.txt runners/gtest/test_prelude.h)
tilecheck_runtime_module(worker runners/worker
  benchmark::benchmark tilecheck_checks tilecheck_executor tilecheck_property tilecheck_target tilecheck_template_key
  tilecheck_tiling_data)
include(kernel.cmake)
tilecheck_module(session app/session tilecheck_builder tilecheck_contract tilecheck_kernel_check tilecheck_relations tilecheck_spec)
tilecheck_module(baseline report/baseline tilecheck_report)
tilecheck_module(changes build/changes tilecheck_builder)
tilecheck_module(campaign campaign tilecheck_baseline tilecheck_corpus tilecheck_isolation)

tilecheck_module(import import tilecheck_contract tilecheck_boost)

# Operators are instrumented and our code is not. Binding our calls inside the library keeps an operator's copy of a
# shared inline function from standing in for ours.
get_property(runtime_modules GLOBAL PROPERTY TILECHECK_RUNTIME_MODULES)
add_library(tilecheck_runtime SHARED)
foreach(module ${runtime_modules})
  target_sources(tilecheck_runtime PRIVATE $<TARGET_OBJECTS:${module}>)
endforeach()
target_link_libraries(tilecheck_runtime PRIVATE ${runtime_modules})
target_link_options(tilecheck_runtime PRIVATE -Wl,-Bsymbolic-functions)

# The parts that the builder links into each worker program itself.
add_library(tilecheck_worker_main STATIC runners/worker/worker_main.cc)
file(GLOB sanitizer_hooks CONFIGURE_DEPENDS runners/worker/hooks/*.cc)
add_library(tilecheck_sanitizer_hooks STATIC ${sanitizer_hooks})
add_library(tilecheck_gtest_main STATIC runners/gtest/gtest_main.cc)
foreach(part tilecheck_worker_main tilecheck_gtest_main tilecheck_sanitizer_hooks)
  target_link_libraries(${part} PRIVATE tilecheck_options)
  tilecheck_linked_into_workers(${part})
endforeach()

tilecheck_module(app app tilecheck_kernel_search
  tilecheck_aicpu
  tilecheck_buckets
  tilecheck_builder
  tilecheck_campaign
  tilecheck_changes
  tilecheck_checks
  tilecheck_corpus
  tilecheck_coverage
  tilecheck_diff
  tilecheck_drafting
  tilecheck_golden
  tilecheck_gtest
  tilecheck_import
  tilecheck_kernel
  tilecheck_page
  tilecheck_profiles
  tilecheck_property_search
  tilecheck_report
  tilecheck_session
  tilecheck_triage
)

# RapidCheck's archive cannot go into a shared library, so the gate, which alone needs it, is a unit of its own.
file(GLOB app_sources CONFIGURE_DEPENDS app/*.cc)
set_source_files_properties(${app_sources} PROPERTIES UNITY_GROUP use_cases)
set_source_files_properties(app/check.cc app/check_operator.cc app/property_tests.cc PROPERTIES UNITY_GROUP gate)
set_target_properties(tilecheck_app PROPERTIES UNITY_BUILD_MODE GROUP)

file(GLOB_RECURSE doctor_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/app/doctor_operator app/doctor_operator/*)
foreach(file ${doctor_files})
  configure_file(app/doctor_operator/${file} ${PROJECT_BINARY_DIR}/share/tilecheck-doctor/probe/${file} COPYONLY)
endforeach()
configure_file(../environment.yml ${PROJECT_BINARY_DIR}/share/tilecheck-doctor/environment.yml COPYONLY)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cc)
add_executable(tilecheck ${cli_sources})
set_source_files_properties(cli/tilecheck_main.cc PROPERTIES
  COMPILE_DEFINITIONS TILECHECK_VERSION="${PROJECT_VERSION}")
tilecheck_compile_as(tilecheck plain)
foreach(module app baseline campaign changes coverage diff drafting gtest import kernel_build page property_search report session spec)
  tilecheck_compile_as(tilecheck_${module} plain)
endforeach()
target_link_libraries(tilecheck PRIVATE CLI11::CLI11 tilecheck_app)
set(worker_parts tilecheck_runtime tilecheck_worker_main tilecheck_gtest_main tilecheck_sanitizer_hooks
  tilecheck_fuzzer_hooks tilecheck_drop_in)
set(TILECHECK_WORKER_PARTS ${worker_parts} PARENT_SCOPE)
add_dependencies(tilecheck ${worker_parts})

# libtilecheck.so, for users' own programs. It is shared so that it can find the rest of its installation.
add_library(tilecheck_library SHARED library/case_builder.cc library/operator.cc
  $<TARGET_OBJECTS:tilecheck_aicpu> $<TARGET_OBJECTS:tilecheck_buckets> $<TARGET_OBJECTS:tilecheck_model>)
set_target_properties(tilecheck_library PROPERTIES OUTPUT_NAME tilecheck)
target_link_libraries(tilecheck_library PRIVATE tilecheck_app)
tilecheck_compile_as(tilecheck_library plain)
target_compile_features(tilecheck_library PUBLIC cxx_std_20)
target_include_directories(tilecheck_library SYSTEM INTERFACE
  $<BUILD_INTERFACE:${TILECHECK_SHARE_DIR}/api> $<INSTALL_INTERFACE:share/tilecheck/api>)
add_dependencies(tilecheck_library ${worker_parts})
tilecheck_stage_api(library/api/tilecheck/gtest.h library/api/tilecheck/operator.h)

if(TILECHECK_BUILD_TESTS AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(empty_fuzz_target dev/benchmarks/empty_target_main.cc)
  target_compile_options(empty_fuzz_target PRIVATE -fsanitize=fuzzer,address)
  target_link_options(empty_fuzz_target PRIVATE -fsanitize=fuzzer,address)
  file(GLOB benchmark_sources CONFIGURE_DEPENDS dev/benchmarks/*.cc)
  list(FILTER benchmark_sources EXCLUDE REGEX "empty_target")
  add_executable(benchmarks ${benchmark_sources} $<TARGET_OBJECTS:tilecheck_timed_samples>)
  # Of the copies of a template, a linker keeps the first. With the runtime's objects ahead of the unoptimised modules,
  # the code that is timed is the code that runs in a worker.
  foreach(module ${runtime_modules})
    target_sources(benchmarks PRIVATE $<TARGET_OBJECTS:${module}>)
  endforeach()
  target_link_libraries(benchmarks PRIVATE tilecheck_app tilecheck_page tilecheck_testing ${runtime_modules})
  set_target_properties(benchmarks empty_fuzz_target PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  tilecheck_compile_as(benchmarks optimised)
  add_dependencies(benchmarks empty_fuzz_target tilecheck)

  add_library(tilecheck_timed_samples OBJECT ../cases/rms_norm/op_host/rms_norm.cpp ../docs/examples/scale/op_host/scale.cpp)
  set_target_properties(tilecheck_timed_samples PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(tilecheck_timed_samples SYSTEM PRIVATE ${TILECHECK_SHARE_DIR}/include)
endif()

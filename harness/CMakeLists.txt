if(TILECHECK_BUILD_TESTS)
  add_library(tilecheck_testing INTERFACE)
  target_compile_definitions(tilecheck_testing INTERFACE
    TILECHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TILECHECK_BINARY_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(tilecheck_testing INTERFACE tilecheck_files)
endif()

tilecheck_runtime_module(model model)
tilecheck_stage_headers(model/data_types.def model/formats.def model/half_float.h)
tilecheck_runtime_module(cpp_text files/cpp_text)
tilecheck_runtime_module(verdict verdict tilecheck_model)
tilecheck_runtime_module(files files tilecheck_verdict nlohmann_json::nlohmann_json)

tilecheck_runtime_module(profiles profiles tilecheck_files tilecheck_boost)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS profiles/builtin_profiles.json)
file(READ profiles/builtin_profiles.json BUILTIN_PROFILES_JSON)
configure_file(profiles/builtin_profiles_data.cc.in builtin_profiles_data.cc @ONLY)
target_sources(tilecheck_profiles PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_profiles_data.cc)

tilecheck_runtime_module(contract contract tilecheck_profiles)
tilecheck_runtime_module(relations contract/relations tilecheck_contract tilecheck_files)
tilecheck_module(golden golden tilecheck_files)
tilecheck_runtime_module(isolation isolation tilecheck_files Threads::Threads)
tilecheck_runtime_module(checks checks tilecheck_cpp_text tilecheck_isolation)
tilecheck_module(kernel checks/kernel_text tilecheck_cpp_text tilecheck_files)
tilecheck_runtime_module(buckets buckets tilecheck_files)
tilecheck_runtime_module(aicpu aicpu tilecheck_model)

if(TILECHECK_BUILD_TESTS)
  find_package(rapidcheck REQUIRED)
  target_link_libraries(aicpu_test PRIVATE rapidcheck)
endif()
if(TILECHECK_BUILD_TESTS AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(ext_info_fuzz aicpu/ext_info_fuzz_main.cc aicpu/ext_info.cc)
  set(sanitize -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(ext_info_fuzz PRIVATE -O1 ${sanitize})
  target_link_libraries(ext_info_fuzz PRIVATE tilecheck_model ${sanitize})
  set_target_properties(ext_info_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ext_info_fuzz COMMAND ext_info_fuzz -seed=1 -runs=50000)
endif()

tilecheck_runtime_module(property property tilecheck_aicpu tilecheck_buckets tilecheck_contract)
tilecheck_stage_api(
  property/api/tilecheck/property.h property/call.h property/declare.h property/dim.h property/domain.h property/ready_made.h
  aicpu/engine.h aicpu/ext_info.h aicpu/launch_plan.h
  buckets/binary_selector.h buckets/prebuilt_binaries.h
  buckets/compile_cache.h buckets/corners.h buckets/simplified_key.h buckets/widen.h
  model/attribute.h model/case.h model/data_type.h model/data_types.def model/error.h model/fields.h model/finding.h
  model/formats.def model/kernel_run.h model/outcome.h model/plan.h model/platform_profile.h model/route.h
  model/signature.h model/tensor.h model/verdict.h)

if(TILECHECK_BUILD_TESTS)
  add_library(tilecheck_testing INTERFACE)
  target_compile_definitions(tilecheck_testing INTERFACE
    TILECHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TILECHECK_BINARY_DIR="${PROJECT_BINARY_DIR}")
  target_link_libraries(tilecheck_testing INTERFACE tilecheck_files)
endif()

tilecheck_runtime_module(model model)
tilecheck_stage_headers(model/data_types.def model/formats.def model/half_float.h)
tilecheck_runtime_module(files files tilecheck_model nlohmann_json::nlohmann_json)

tilecheck_runtime_module(profiles profiles tilecheck_files PkgConfig::inih)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS profiles/builtin_profiles.json)
file(READ profiles/builtin_profiles.json BUILTIN_PROFILES_JSON)
configure_file(profiles/builtin_profiles_data.cc.in builtin_profiles_data.cc @ONLY)
target_sources(tilecheck_profiles PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/builtin_profiles_data.cc)

tilecheck_module(golden golden tilecheck_files)
tilecheck_runtime_module(isolation isolation tilecheck_files Threads::Threads)
tilecheck_runtime_module(checks checks tilecheck_isolation)
tilecheck_module(kernel kernel tilecheck_files)

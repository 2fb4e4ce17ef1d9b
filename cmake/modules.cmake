# How modules and their tests are declared. The build tree has the layout of an installation (bin, lib,
# share/tilecheck), and the program finds its parts relative to itself.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Parsing library headers is most of the work of compiling and linting a file, so a module is one translation unit.
# Names in anonymous namespaces must therefore differ within a folder.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_INSTALL_RPATH "$ORIGIN;$ORIGIN/..;$ORIGIN/../lib")
if(TILECHECK_ENVIRONMENT)
  # The link lets the program find the environment's compilers, whether or not it is activated.
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tilecheck)
  file(CREATE_LINK ${TILECHECK_ENVIRONMENT} ${PROJECT_BINARY_DIR}/lib/tilecheck/environment SYMBOLIC)
  list(APPEND CMAKE_BUILD_RPATH ${TILECHECK_ENVIRONMENT}/lib)
  list(APPEND CMAKE_INSTALL_RPATH ${TILECHECK_ENVIRONMENT}/lib)
endif()
set(TILECHECK_SHARE_DIR ${PROJECT_BINARY_DIR}/share/tilecheck)

add_library(tilecheck_options INTERFACE)
target_include_directories(tilecheck_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(tilecheck_options INTERFACE -Wall -Wextra $<$<BOOL:${TILECHECK_WARNINGS_AS_ERRORS}>:-Werror>)
# A plan must be the same on aarch64, which would otherwise round a*b+c once and take `char` as unsigned.
target_compile_options(tilecheck_options INTERFACE -ffp-contract=off -fsigned-char)
target_link_libraries(tilecheck_options INTERFACE fmt::fmt)

# tilecheck_compile_as(TARGET KIND): KIND is `optimised`, `plain` or `test`, each of which has a precompiled header.
# `plain` is for code that only wires modules together, and would take longer to optimise than it ever runs.
function(tilecheck_compile_as target kind)
  if(NOT kind STREQUAL optimised)
    target_compile_options(${target} PRIVATE -O0)
  endif()
  if(TARGET tilecheck_precompiled_${kind})
    set_target_properties(${target} PROPERTIES PRECOMPILE_HEADERS_REUSE_FROM tilecheck_precompiled_${kind})
  endif()
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_UNITY_BUILD)
  file(CONFIGURE OUTPUT empty.cc CONTENT "")
  add_library(tilecheck_precompiled_optimised OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cc)
  add_library(tilecheck_precompiled_plain OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cc)
  add_library(tilecheck_precompiled_test OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cc)
  foreach(kind optimised plain test)
    target_link_libraries(tilecheck_precompiled_${kind} PRIVATE tilecheck_options nlohmann_json::nlohmann_json)
    target_precompile_headers(tilecheck_precompiled_${kind} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/precompiled.h)
    set_target_properties(tilecheck_precompiled_${kind} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endforeach()
  target_compile_options(tilecheck_precompiled_plain PRIVATE -O0)
  target_compile_options(tilecheck_precompiled_test PRIVATE -O0)
  target_link_libraries(tilecheck_precompiled_test PRIVATE GTest::gmock)
  target_precompile_headers(tilecheck_precompiled_test PRIVATE <gmock/gmock.h>)
  # Programs must be compiled as libraries are, to share their precompiled headers.
  set(CMAKE_CXX_COMPILE_OPTIONS_PIE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
endif()

if(TILECHECK_BUILD_TESTS)
  add_custom_target(unit_tests)
endif()

# tilecheck_module(NAME FOLDER [DEPENDENCY...]): the static library tilecheck_NAME, from the sources of FOLDER.
# Its *_test.cc files make the test program NAME_test.
function(tilecheck_module name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  set(tests ${sources})
  list(FILTER sources EXCLUDE REGEX "_(test|main)\\.cc$")
  list(FILTER tests INCLUDE REGEX "_test\\.cc$")
  add_library(tilecheck_${name} STATIC ${sources})
  target_link_libraries(tilecheck_${name} PUBLIC tilecheck_options ${ARGN})
  tilecheck_compile_as(tilecheck_${name} optimised)
  tilecheck_test(${name}_test "${tests}" tilecheck_${name})
  if(TARGET ${name}_test)
    add_dependencies(unit_tests ${name}_test)
    set_tests_properties(${name}_test PROPERTIES LABELS quick)
  endif()
endfunction()

# tilecheck_test(NAME "SOURCES" [DEPENDENCY...]): one GoogleTest program, run by CTest.
function(tilecheck_test name sources)
  if(NOT TILECHECK_BUILD_TESTS OR NOT sources)
    return()
  endif()
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE tilecheck_options tilecheck_testing GTest::gmock_main ${ARGN})
  tilecheck_compile_as(${name} test)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT TILECHECK_CACHE=${PROJECT_BINARY_DIR}/cache)
endfunction()

# tilecheck_runtime_module(...): as tilecheck_module, and also part of libtilecheck_runtime.so, the library that an
# operator's worker program is linked with.
function(tilecheck_runtime_module name)
  tilecheck_module(${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY TILECHECK_RUNTIME_MODULES tilecheck_${name})
endfunction()

# tilecheck_linked_into_workers(TARGET): for a static library that the builder links with an operator. It takes fmt
# with it, so that no fmt need be installed where tilecheck runs.
function(tilecheck_linked_into_workers target)
  target_compile_definitions(${target} PRIVATE FMT_HEADER_ONLY)
  set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib DISABLE_PRECOMPILE_HEADERS ON)
endfunction()

# tilecheck_stage_headers(FILE...): copies headers that operators compile against to share/tilecheck/include, under
# their path in the project.
function(tilecheck_stage_headers)
  foreach(header ${ARGN})
    get_filename_component(header ${header} ABSOLUTE)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${header})
    configure_file(${header} ${TILECHECK_SHARE_DIR}/include/${path} COPYONLY)
  endforeach()
endfunction()

# tilecheck_stage_api(FILE...): as tilecheck_stage_headers, for the headers of property files and of the library, which
# go to share/tilecheck/api. Those in an `api` folder lose that part of their path.
function(tilecheck_stage_api)
  foreach(header ${ARGN})
    get_filename_component(header ${header} ABSOLUTE)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${header})
    string(REGEX REPLACE "^.*/api/" "" path ${path})
    configure_file(${header} ${TILECHECK_SHARE_DIR}/api/${path} COPYONLY)
  endforeach()
endfunction()

# A project that tests an operator with tilecheck: an installed one, or one that it fetches from TILECHECK_GIT.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
enable_testing()

if(TILECHECK_GIT)
  include(FetchContent)
  FetchContent_Declare(tilecheck GIT_REPOSITORY ${TILECHECK_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(tilecheck)
else()
  find_package(tilecheck 0.1 REQUIRED)
endif()

# The gate and a short fuzzing run, as CTest tests.
tilecheck_add_operator(NAME rms_norm FOLDER ${OPERATOR} FUZZ_SECONDS 1)

# Tests of its own.
find_package(GTest REQUIRED)
add_executable(rms_norm_test rms_norm_test.cc)
target_link_libraries(rms_norm_test PRIVATE tilecheck::tilecheck GTest::gmock_main)
target_compile_definitions(rms_norm_test PRIVATE OPERATOR="${OPERATOR}")
add_test(NAME rms_norm.own COMMAND rms_norm_test)

cmake_minimum_required(VERSION 3.22)
project(tilecheck VERSION 0.1.0 DESCRIPTION "Tests and fuzzes the tiling functions of Ascend operators" LANGUAGES CXX)

option(TILECHECK_BUILD_TESTS "Build tilecheck's own tests" ${PROJECT_IS_TOP_LEVEL})

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw)

include(cmake/modules.cmake)
if(TILECHECK_BUILD_TESTS)
  enable_testing()
endif()

add_subdirectory(harness)
add_subdirectory(fakers)
add_subdirectory(fuzzers)
add_subdirectory(tools)

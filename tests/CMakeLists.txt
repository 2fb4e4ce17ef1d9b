# End-to-end tests: one program per file, each driving the built `tilecheck`.
file(GLOB end_to_end_tests CONFIGURE_DEPENDS *_test.cc)
foreach(source ${end_to_end_tests})
  get_filename_component(name ${source} NAME_WE)
  tilecheck_test(end_to_end_${name} ${source} tilecheck_isolation)
  add_dependencies(end_to_end_${name} tilecheck)
endforeach()
# These make their reports without building an operator.
target_link_libraries(end_to_end_report_reading_test PRIVATE tilecheck_page)
target_link_libraries(end_to_end_report_nights_test PRIVATE tilecheck_app)

target_link_libraries(end_to_end_verdicts_test PRIVATE tilecheck_library)
add_subdirectory(parsers)
if(TARGET benchmarks)
  add_dependencies(end_to_end_benchmarks_test benchmarks)
else()
  set_tests_properties(end_to_end_benchmarks_test PROPERTIES DISABLED ON)
endif()

# With TILECHECK_LONG_TESTS set, it compiles all of tilecheck again, so it starts first.
add_dependencies(end_to_end_package_test tilecheck_library)
set_tests_properties(end_to_end_package_test PROPERTIES TIMEOUT 2400 COST 1000)

# The code of the manual's examples, held to the project's warnings and made known to clang-tidy.
add_library(tilecheck_examples OBJECT ../docs/examples/consumer/rms_norm_test.cc ../docs/examples/scale/op_host/scale.cpp
  ../docs/examples/add_custom/op_host/add_custom.cpp)
set_target_properties(tilecheck_examples PROPERTIES UNITY_BUILD OFF)
target_include_directories(tilecheck_examples SYSTEM PRIVATE ${TILECHECK_SHARE_DIR}/api ${TILECHECK_SHARE_DIR}/include)
target_compile_definitions(tilecheck_examples PRIVATE OPERATOR="")
target_compile_options(tilecheck_examples PRIVATE -O0 -Wall -Wextra $<$<BOOL:${TILECHECK_WARNINGS_AS_ERRORS}>:-Werror>)

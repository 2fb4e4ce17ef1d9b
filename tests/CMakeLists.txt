# End-to-end tests: one program per file, each driving the built `tilecheck`.
file(GLOB end_to_end_tests CONFIGURE_DEPENDS *_test.cc)
foreach(source ${end_to_end_tests})
  get_filename_component(name ${source} NAME_WE)
  tilecheck_test(end_to_end_${name} ${source} tilecheck_isolation)
  add_dependencies(end_to_end_${name} tilecheck)
endforeach()

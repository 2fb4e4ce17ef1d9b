# Installation, the exported CMake package and the Debian package. The program looks for its parts in ../lib and
# ../share/tilecheck, so those folders are fixed, and an installation can be moved.
add_executable(tilecheck::cli ALIAS tilecheck)
add_library(tilecheck::tilecheck ALIAS tilecheck_library)
set_target_properties(tilecheck PROPERTIES EXPORT_NAME cli)
set_target_properties(tilecheck_library PROPERTIES EXPORT_NAME tilecheck)
include(${CMAKE_CURRENT_LIST_DIR}/tilecheck_operators.cmake)

set(package_folder lib/cmake/tilecheck)
install(TARGETS tilecheck tilecheck_library EXPORT tilecheck RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(TARGETS ${TILECHECK_WORKER_PARTS} ARCHIVE DESTINATION lib LIBRARY DESTINATION lib)
install(DIRECTORY ${TILECHECK_SHARE_DIR} DESTINATION share)
install(DIRECTORY docs DESTINATION share/doc/tilecheck)
install(FILES README.md CONTRIBUTING.md DESTINATION share/doc/tilecheck)
install(EXPORT tilecheck NAMESPACE tilecheck:: FILE tilecheck-targets.cmake DESTINATION ${package_folder})
include(CMakePackageConfigHelpers)
write_basic_package_version_file(tilecheck-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/tilecheck-config.cmake cmake/tilecheck_operators.cmake
              ${PROJECT_BINARY_DIR}/tilecheck-config-version.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "tilecheck maintainers")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # What it takes to compile, link and symbolize an operator and its existing tests.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "clang-19, lld-19, llvm-19, libclang-rt-19-dev, g++, binutils, libfmt-dev, libgmock-dev, libgtest-dev, nlohmann-json3-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
  include(CPack)
endif()

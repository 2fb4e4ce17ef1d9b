# CPack runs this before it packs. The archive gets a copy of each library whose file name changes from one system to
# the next; the Debian package depends on the system's.
if(CPACK_GENERATOR STREQUAL "TGZ")
  foreach(library ${CPACK_TILECHECK_BUNDLED_LIBRARIES})
    get_filename_component(stem ${library} NAME_WE)
    get_filename_component(folder ${library} DIRECTORY)
    file(GLOB names ${folder}/${stem}.so.*)
    file(COPY ${names} DESTINATION ${CPACK_TEMPORARY_DIRECTORY}/lib)
  endforeach()
endif()

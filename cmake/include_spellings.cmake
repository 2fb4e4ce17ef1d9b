# tilecheck_include_spellings(LIST_FILE...): generates a forwarding header for each path that operators include.
#
# A line of a list is `[FOLDER] sdk/path/name.h HEADER...`, where a HEADER is a staged header, another spelling, or a
# standard header without its brackets. CANN's builds put folders of every depth on the include path, so each suffix
# of the path is generated too. Lines that yield the same spelling are merged. The FOLDER `fallback` is searched after
# the user's `--with` trees, and `drop_in` only by tests.
function(tilecheck_include_spellings)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(spellings)
  foreach(list_file ${ARGN})
    file(STRINGS ${list_file} lines REGEX "^[^#]")
    foreach(line ${lines})
      string(REGEX MATCHALL "[^ \t]+" headers "${line}")
      list(POP_FRONT headers path)
      set(folder include)
      if(path MATCHES "^(fallback|drop_in)$")
        set(folder ${path})
        list(POP_FRONT headers path)
      endif()
      while(path)
        list(APPEND spellings ${folder}/${path})
        list(APPEND headers_of_${folder}/${path} ${headers})
        string(REGEX MATCH "/(.*)" rest ${path})
        set(path "${CMAKE_MATCH_1}")
      endwhile()
    endforeach()
  endforeach()

  list(REMOVE_DUPLICATES spellings)
  foreach(spelling ${spellings})
    list(REMOVE_DUPLICATES headers_of_${spelling})
    set(text "// ${spelling}, generated from fakers/spellings.\n#pragma once\n")
    foreach(header ${headers_of_${spelling}})
      string(APPEND text "#include <${header}>\n")
    endforeach()
    file(CONFIGURE OUTPUT ${TILECHECK_SHARE_DIR}/${spelling} CONTENT "${text}" @ONLY)
  endforeach()

  # A spelling left over from an earlier configuration would hide the operator's own header of that name.
  foreach(spelling ${TILECHECK_GENERATED_SPELLINGS})
    if(NOT spelling IN_LIST spellings)
      file(REMOVE ${TILECHECK_SHARE_DIR}/${spelling})
    endif()
  endforeach()
  set(TILECHECK_GENERATED_SPELLINGS "${spellings}" CACHE INTERNAL "")
  file(MAKE_DIRECTORY ${TILECHECK_SHARE_DIR}/fallback)
endfunction()

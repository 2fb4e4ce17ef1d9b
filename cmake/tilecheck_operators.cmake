# tilecheck_add_operator(NAME name FOLDER dir [CASES file...] [PROPERTIES file...] [GOLDEN dir] [PROFILE name]
#                        [WITH dir...] [FUZZ_SECONDS n])
# Registers the CTest test <name>.check, and <name>.fuzz if FUZZ_SECONDS is given. Relative paths start at the current
# source folder. Findings are saved in the current binary folder, under tilecheck/<name>.
function(tilecheck_add_operator)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;FOLDER;GOLDEN;PROFILE;FUZZ_SECONDS" "CASES;PROPERTIES;WITH")
  if(NOT arg_NAME OR NOT arg_FOLDER OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "tilecheck_add_operator needs NAME and FOLDER; unknown arguments: '${arg_UNPARSED_ARGUMENTS}'")
  endif()
  set(shared ${arg_FOLDER} --out ${CMAKE_CURRENT_BINARY_DIR}/tilecheck/${arg_NAME})
  foreach(keyword CASES PROPERTIES PROFILE WITH)
    string(TOLOWER --${keyword} flag)
    foreach(value IN LISTS arg_${keyword})
      list(APPEND shared ${flag} ${value})
    endforeach()
  endforeach()
  set(golden)
  if(arg_GOLDEN)
    set(golden --golden ${arg_GOLDEN})
  endif()
  add_test(NAME ${arg_NAME}.check COMMAND tilecheck::cli check ${shared} ${golden}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  if(arg_FUZZ_SECONDS)
    add_test(NAME ${arg_NAME}.fuzz COMMAND tilecheck::cli fuzz ${shared} --time ${arg_FUZZ_SECONDS} --seed 1
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endfunction()

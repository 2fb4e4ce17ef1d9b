# Defines tilecheck::tilecheck (the library), tilecheck::cli (the program) and tilecheck_add_operator().
include(${CMAKE_CURRENT_LIST_DIR}/tilecheck-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/tilecheck_operators.cmake)

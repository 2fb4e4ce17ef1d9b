# The machine on which kernels run. The other folders hold the headers that kernels are compiled against.
tilecheck_module(device machine tilecheck_model ${CMAKE_DL_LIBS})

file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} common/* core/* sdk/* trials/*)
foreach(header ${kernel_headers} fakers/device/machine/calls.h fakers/device/machine/cube_calls.h)
  configure_file(${PROJECT_SOURCE_DIR}/${header} ${PROJECT_BINARY_DIR}/share/tilecheck-kernel/${header} COPYONLY)
endforeach()

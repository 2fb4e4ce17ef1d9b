# The kernel check: its modules, its two helper programs, and the headers that kernels are compiled against.
tilecheck_module(kernel_build kernel_build tilecheck_builder tilecheck_kernel tilecheck_template_key)
tilecheck_module(kernel_check kernel_check tilecheck_kernel_build pugixml::pugixml)
tilecheck_module(kernel_search kernel_search tilecheck_kernel_check tilecheck_triage)

file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/fakers/kernel/*)
foreach(header ${kernel_headers} harness/device/calls.h)
  configure_file(${PROJECT_SOURCE_DIR}/${header} ${PROJECT_BINARY_DIR}/share/tilecheck-kernel/${header} COPYONLY)
endforeach()

file(GLOB runner_sources CONFIGURE_DEPENDS kernel_runner/*.cc)
add_executable(tilecheck-kernel-runner ${runner_sources})
target_link_libraries(tilecheck-kernel-runner PRIVATE tilecheck_device tilecheck_isolation ${CMAKE_DL_LIBS})
# Kernels call into the runner, which walks up their stack from its own frame.
target_link_options(tilecheck-kernel-runner PRIVATE "LINKER:--export-dynamic-symbol=tilecheck_*")
target_compile_options(tilecheck-kernel-runner PRIVATE -fno-omit-frame-pointer -fno-optimize-sibling-calls)

# LLVM reads the bitcode of its own and of older compilers, so the newest one that has its headers serves best.
set(llvm_prefixes)
foreach(version RANGE 17 24)
  list(PREPEND llvm_prefixes /usr/lib/llvm-${version} /usr/lib64/llvm${version})
endforeach()
find_path(TILECHECK_LLVM_PREFIX include/llvm-c/Core.h HINTS $ENV{CONDA_PREFIX} ${llvm_prefixes} PATHS /usr)
file(GLOB llvm_libraries ${TILECHECK_LLVM_PREFIX}/lib*/libLLVM*.so)
if(NOT TILECHECK_LLVM_PREFIX OR NOT llvm_libraries)
  message(FATAL_ERROR "The kernel check needs LLVM's C interface: install llvm-19-dev (Debian) or llvmdev "
                      "(conda-forge), or set TILECHECK_LLVM_PREFIX")
endif()
list(GET llvm_libraries 0 llvm_library)
file(GLOB lowering_sources CONFIGURE_DEPENDS kernel_lowering/*.cc)
add_executable(tilecheck-lower ${lowering_sources})
target_include_directories(tilecheck-lower SYSTEM PRIVATE ${TILECHECK_LLVM_PREFIX}/include)
target_link_libraries(tilecheck-lower PRIVATE tilecheck_options ${llvm_library})

set(kernel_programs tilecheck-kernel-runner tilecheck-lower)
set_target_properties(${kernel_programs} PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tilecheck INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(tilecheck_kernel_check ${kernel_programs})
install(TARGETS ${kernel_programs} RUNTIME DESTINATION lib/tilecheck)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/tilecheck-kernel DESTINATION share)

# The kernel check: its modules and its two helper programs.
tilecheck_module(kernel_build build/kernel tilecheck_builder tilecheck_kernel tilecheck_template_key)
tilecheck_module(kernel_check runners/kernel_check tilecheck_kernel_build tilecheck_relations pugixml::pugixml)

file(GLOB runner_sources CONFIGURE_DEPENDS runners/kernel/*.cc)
add_executable(tilecheck-kernel-runner ${runner_sources})
target_link_libraries(tilecheck-kernel-runner PRIVATE tilecheck_device tilecheck_isolation ${CMAKE_DL_LIBS})
# Kernels call into the runner, which walks up their stack from its own frame.
target_link_options(tilecheck-kernel-runner PRIVATE "LINKER:--export-dynamic-symbol=tilecheck_*")
target_compile_options(tilecheck-kernel-runner PRIVATE -fno-omit-frame-pointer -fno-optimize-sibling-calls)

# Only LLVM's headers are needed here. Its library is the one of the clang that is found at run time.
get_filename_component(compiler ${CMAKE_CXX_COMPILER} REALPATH)
get_filename_component(compiler_prefix ${compiler}/../.. ABSOLUTE)
file(GLOB llvm_prefixes /usr/lib/llvm-1[7-9] /usr/lib/llvm-[2-9][0-9] /usr/lib64/llvm[0-9][0-9])
find_path(TILECHECK_LLVM_PREFIX include/llvm-c/Core.h HINTS ${CMAKE_PREFIX_PATH} ${compiler_prefix} ${llvm_prefixes} PATHS /usr)
if(NOT TILECHECK_LLVM_PREFIX)
  message(FATAL_ERROR "The kernel check needs the headers of LLVM's C interface: install llvm-19-dev (Debian) or "
                      "llvmdev (conda-forge), or set TILECHECK_LLVM_PREFIX")
endif()
file(GLOB lowering_sources CONFIGURE_DEPENDS build/lowering/*.cc)
list(FILTER lowering_sources EXCLUDE REGEX "_main\\.cc$")
add_library(tilecheck_lowering MODULE ${lowering_sources})
target_include_directories(tilecheck_lowering SYSTEM PRIVATE ${TILECHECK_LLVM_PREFIX}/include)
target_link_libraries(tilecheck_lowering PRIVATE tilecheck_options)
add_executable(tilecheck-lower build/lowering/lowering_main.cc)
target_link_libraries(tilecheck-lower PRIVATE tilecheck_options ${CMAKE_DL_LIBS})

set(kernel_parts tilecheck-kernel-runner tilecheck-lower tilecheck_lowering)
set_target_properties(${kernel_parts} PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tilecheck LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tilecheck)
add_dependencies(tilecheck_kernel_check ${kernel_parts})
install(TARGETS ${kernel_parts} RUNTIME DESTINATION lib/tilecheck LIBRARY DESTINATION lib/tilecheck)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/tilecheck-kernel DESTINATION share)

tilecheck_module(builder builder tilecheck_profiles tilecheck_isolation)
# std::stable_sort in libstdc++ 12 calls a function that the same library deprecates.
target_compile_options(tilecheck_builder PRIVATE -Wno-deprecated-declarations)

# Operators are instrumented and our code is not. Binding our calls inside the library keeps an operator's copy of a
# shared inline function from standing in for ours.
get_property(runtime_modules GLOBAL PROPERTY TILECHECK_RUNTIME_MODULES)
add_library(tilecheck_runtime SHARED)
foreach(module ${runtime_modules})
  target_sources(tilecheck_runtime PRIVATE $<TARGET_OBJECTS:${module}>)
endforeach()
target_link_libraries(tilecheck_runtime PRIVATE ${runtime_modules})
target_link_options(tilecheck_runtime PRIVATE -Wl,-Bsymbolic-functions)

# tilecheck builds the samples itself when it runs them. This target only holds them to the project's warnings and
# makes them known to clang-tidy.
file(GLOB sample_sources CONFIGURE_DEPENDS */op_host/*.cpp)
add_library(tilecheck_samples OBJECT ${sample_sources})
set_target_properties(tilecheck_samples PROPERTIES CXX_STANDARD 17 UNITY_BUILD OFF)
target_include_directories(tilecheck_samples SYSTEM PRIVATE ${TILECHECK_SHARE_DIR}/include)
target_compile_options(tilecheck_samples PRIVATE -O0 -Wall -Wextra -Werror)

file(GLOB property_sources CONFIGURE_DEPENDS */properties.cpp)
add_library(tilecheck_sample_properties OBJECT ${property_sources})
set_target_properties(tilecheck_sample_properties PROPERTIES UNITY_BUILD OFF)
target_include_directories(tilecheck_sample_properties SYSTEM PRIVATE ${TILECHECK_SHARE_DIR}/api)
target_compile_options(tilecheck_sample_properties PRIVATE -O0 -Wall -Wextra -Werror)

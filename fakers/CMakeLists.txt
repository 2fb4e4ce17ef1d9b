# One module per area of the CANN host API.
tilecheck_runtime_module(probe probe tilecheck_model)
tilecheck_stage_headers(probe/probe.h)

tilecheck_runtime_module(graph graph tilecheck_model)
tilecheck_stage_headers(graph/ascend_string.h graph/overflow.h graph/status.h graph/type_utils.h graph/types.h)
tilecheck_runtime_module(context context tilecheck_graph tilecheck_probe)
tilecheck_stage_headers(context/shape.h)

tilecheck_runtime_module(platform platform tilecheck_probe tilecheck_profiles)
tilecheck_stage_headers(platform/npu_arch.h platform/platform_ascendc.h platform/platform_figures.h
  platform/platform_infos.h platform/platform_manager.h)
tilecheck_runtime_module(field_names field_names tilecheck_model PkgConfig::libdw)

include(${PROJECT_SOURCE_DIR}/cmake/include_spellings.cmake)
file(GLOB spelling_lists CONFIGURE_DEPENDS spellings/*.txt)
tilecheck_include_spellings(${spelling_lists})

# One module per area of the CANN host API.
tilecheck_runtime_module(probe probe tilecheck_model)
tilecheck_stage_headers(probe/probe.h)

tilecheck_runtime_module(graph graph tilecheck_model)
tilecheck_stage_headers(graph/ascend_string.h graph/overflow.h graph/status.h graph/type_utils.h graph/types.h)
tilecheck_runtime_module(context context tilecheck_graph tilecheck_probe)
tilecheck_stage_headers(context/compute_node_info.h context/continuous_vector.h context/infer_contexts.h
  context/kernel_context.h context/runtime_attrs.h context/shape.h context/storage_format.h context/tensor.h
  context/tiling_context.h context/tiling_data.h context/tiling_parse_context.h)
tilecheck_runtime_module(context_builder context_builder tilecheck_context)
tilecheck_stage_headers(context_builder/context_builders.h)
tilecheck_runtime_module(registry registry tilecheck_context ${CMAKE_DL_LIBS})
tilecheck_stage_headers(registry/op_impl_registry.h registry/space_registry.h)
tilecheck_runtime_module(op_def op_def tilecheck_registry)
tilecheck_stage_headers(op_def/op_def.h)

tilecheck_runtime_module(platform platform tilecheck_probe tilecheck_profiles)
tilecheck_stage_headers(platform/npu_arch.h platform/platform_ascendc.h platform/platform_figures.h
  platform/platform_infos.h platform/platform_manager.h)
tilecheck_runtime_module(field_names field_names tilecheck_model PkgConfig::libdw)

include(${PROJECT_SOURCE_DIR}/cmake/include_spellings.cmake)
file(GLOB spelling_lists CONFIGURE_DEPENDS spellings/*.txt)
tilecheck_include_spellings(${spelling_lists})

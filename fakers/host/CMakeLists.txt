# One module per area of the CANN host API.
tilecheck_runtime_module(probe probe tilecheck_model)
tilecheck_stage_headers(probe/probe.h)

tilecheck_runtime_module(graph graph tilecheck_model)
tilecheck_stage_headers(graph/ascend_string.h graph/overflow.h graph/status.h graph/type_utils.h graph/types.h)
tilecheck_runtime_module(context context tilecheck_graph tilecheck_probe)
tilecheck_stage_headers(context/compute_node_info.h context/continuous_vector.h context/infer_contexts.h
  context/kernel_context.h context/runtime_attrs.h context/shape.h context/storage_format.h context/tensor.h
  context/tiling_context.h context/tiling_data.h context/tiling_parse_context.h)
tilecheck_runtime_module(context_builder context_builder tilecheck_context tilecheck_platform)
tilecheck_stage_headers(context_builder/context_builders.h)
if(TARGET context_builder_test)
  target_compile_options(context_builder_test PRIVATE -fno-access-control)
endif()
tilecheck_runtime_module(registry registry tilecheck_context ${CMAKE_DL_LIBS})
tilecheck_stage_headers(registry/op_impl_registry.h registry/space_registry.h)
tilecheck_runtime_module(op_def op_def tilecheck_registry)
tilecheck_stage_headers(op_def/op_def.h)
tilecheck_runtime_module(adapter adapter tilecheck_contract tilecheck_op_def tilecheck_torch)
tilecheck_stage_headers(adapter/adapter.h adapter/launch.h)

tilecheck_runtime_module(platform platform tilecheck_probe tilecheck_profiles)
tilecheck_stage_headers(platform/npu_arch.h platform/platform_ascendc.h platform/platform_figures.h
  platform/platform_infos.h platform/platform_manager.h)
tilecheck_runtime_module(field_names field_names tilecheck_probe tilecheck_dw)
if(TARGET field_names_test)
  target_compile_options(field_names_test PRIVATE -g)
endif()
tilecheck_runtime_module(log log tilecheck_context)
tilecheck_stage_headers(log/alog.h log/dlog.h log/error_codes.h log/error_manager.h log/log_calls.h log/log_levels.h
  log/op_log.h log/op_names.h log/structured_errors.h)
tilecheck_runtime_module(toolkit toolkit tilecheck_graph tilecheck_platform)
tilecheck_stage_headers(toolkit/acl_runtime.h toolkit/hccl_types.h toolkit/hcom.h toolkit/hcom_topo_info.h)
tilecheck_runtime_module(securec securec tilecheck_probe)
tilecheck_runtime_module(tiling_data tiling_data tilecheck_log tilecheck_securec)
tilecheck_runtime_module(template_key template_key tilecheck_log)
tilecheck_stage_headers(securec/securec.h tiling_data/tiling_def.h template_key/template_argument.h)
tilecheck_runtime_module(op_base op_base tilecheck_context_builder tilecheck_log tilecheck_platform)
tilecheck_stage_headers(op_base/bfloat16.h op_base/const_util.h op_base/export.h op_base/fp16.h op_base/infer_shapes.h
  op_base/math_util.h op_base/platform_util.h op_base/shape_util.h op_base/tiling_base_class.h
  op_base/tiling_base_util.h)
tilecheck_runtime_module(operator operator tilecheck_graph tilecheck_probe)
tilecheck_stage_headers(operator/attr_value.h operator/graph.h operator/graph_tensor.h operator/operator.h
  operator/operator_reg.h)
tilecheck_stage_headers(fallback/atvoss.h fallback/kernel_tiling.h fallback/tiling_api.h prelude.h)

tilecheck_runtime_module(direct direct tilecheck_field_names tilecheck_op_def tilecheck_toolkit)
tilecheck_stage_headers(direct/acl_memory.h direct/host_keywords.h direct/kernel_launch.h direct/prelude.h
  direct/program.h direct/refusal.h)
tilecheck_runtime_module(torch torch tilecheck_direct)
tilecheck_stage_headers(torch/c10.h torch/npu.h torch/tensor.h torch/torch_operator.h)

tilecheck_runtime_module(legacy legacy tilecheck_operator tilecheck_registry)
tilecheck_stage_headers(legacy/op_tiling_registry.h legacy/run_info.h legacy/v1_structs.h)
tilecheck_runtime_module(executor executor tilecheck_direct tilecheck_field_names tilecheck_legacy tilecheck_op_def
  tilecheck_tiling_data tilecheck_toolkit)
if(TARGET executor_test)
  target_compile_options(executor_test PRIVATE -g)
  target_link_libraries(executor_test PRIVATE tilecheck_aicpu)
endif()
tilecheck_runtime_module(recorder recorder tilecheck_context_builder tilecheck_executor)

# Test programs link this beside the runtime library, which stays free of GoogleTest.
tilecheck_module(drop_in drop_in tilecheck_context_builder tilecheck_executor GTest::gtest)
tilecheck_linked_into_workers(tilecheck_drop_in)
tilecheck_stage_headers(drop_in/any_value.h drop_in/case_executor.h drop_in/context_faker.h drop_in/context_para.h
  drop_in/leaked_names.h)
if(TARGET drop_in_test)
  target_compile_options(drop_in_test PRIVATE -g)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/include_spellings.cmake)
file(GLOB spelling_lists CONFIGURE_DEPENDS spellings/*.txt)
tilecheck_include_spellings(${spelling_lists})

// Compares our layouts with those measured on the real CANN libraries. Compiled without access control.
#include "fakers/host/context_builder/context_builders.h"
#include "fakers/host/registry/op_impl_registry.h"
#include "harness/files/json.h"
#include "harness/testing/test_files.h"

#pragma GCC diagnostic ignored "-Winvalid-offsetof"

namespace tilecheck {
namespace {

Json Measured() { return ParseJson(ReadFile(ReferencePath("abi_layout.json")), "abi_layout.json"); }

#define EXPECT_SIZE(Type)                                         \
  EXPECT_EQ(types.at(#Type).at("sizeof"), sizeof(Type)) << #Type; \
  EXPECT_EQ(types.at(#Type).at("alignof"), alignof(Type)) << #Type
#define EXPECT_FIELD(Type, field) \
  EXPECT_EQ(types.at(#Type).at("fields").at(#field).at("offset"), offsetof(Type, field)) << #Type "::" #field

TEST(AbiLayout, SizesAndOffsets) {
  TILECHECK_SKIP_WITHOUT_REFERENCE_DATA();
  const Json types = Measured().at("types");
  EXPECT_SIZE(gert::Shape);
  EXPECT_FIELD(gert::Shape, dims_);
  EXPECT_SIZE(gert::Stride);
  EXPECT_SIZE(gert::StorageShape);
  EXPECT_FIELD(gert::StorageShape, storage_shape_);
  EXPECT_SIZE(gert::ExpandDimsType);
  EXPECT_SIZE(gert::StorageFormat);
  EXPECT_FIELD(gert::StorageFormat, storage_format_);
  EXPECT_FIELD(gert::StorageFormat, expand_dims_type_);
  EXPECT_SIZE(gert::TensorData);
  EXPECT_FIELD(gert::TensorData, size_);
  EXPECT_FIELD(gert::TensorData, placement_);
  EXPECT_SIZE(gert::Tensor);
  EXPECT_FIELD(gert::Tensor, storage_format_);
  EXPECT_FIELD(gert::Tensor, version_);
  EXPECT_FIELD(gert::Tensor, data_type_);
  EXPECT_FIELD(gert::Tensor, tensor_data_);
  EXPECT_SIZE(gert::TensorV2);
  EXPECT_FIELD(gert::TensorV2, stride_);
  EXPECT_FIELD(gert::TensorV2, offset_);
  EXPECT_SIZE(gert::TilingData);
  EXPECT_FIELD(gert::TilingData, data_size_);
  EXPECT_FIELD(gert::TilingData, data_);
  EXPECT_SIZE(gert::ContinuousVector);
  EXPECT_FIELD(gert::ContinuousVector, size_);
  EXPECT_FIELD(gert::ContinuousVector, elements);
  EXPECT_SIZE(gert::ContinuousVectorVector);
  EXPECT_FIELD(gert::ContinuousVectorVector, offset_);
  EXPECT_SIZE(gert::Chain);
  EXPECT_SIZE(AsyncAnyValue);
  EXPECT_SIZE(KernelRunContext);
  EXPECT_FIELD(KernelRunContext, compute_node_info);
  EXPECT_FIELD(KernelRunContext, output_start);
  EXPECT_FIELD(KernelRunContext, values);
  EXPECT_SIZE(gert::TilingContext);
  EXPECT_SIZE(gert::KernelExtendInfo);
  EXPECT_SIZE(gert::ComputeNodeInfo);
  EXPECT_FIELD(gert::ComputeNodeInfo, ir_inputs_num_);
  EXPECT_FIELD(gert::ComputeNodeInfo, outputs_num_);
  EXPECT_FIELD(gert::ComputeNodeInfo, ir_outputs_num_);
  EXPECT_FIELD(gert::ComputeNodeInfo, runtime_attr_size_);
  EXPECT_FIELD(gert::ComputeNodeInfo, place_holder);
  EXPECT_SIZE(gert::CompileTimeTensorDesc);
  EXPECT_FIELD(gert::CompileTimeTensorDesc, storage_format_);
  EXPECT_FIELD(gert::CompileTimeTensorDesc, extend_);
  EXPECT_SIZE(gert::AnchorInstanceInfo);
  EXPECT_SIZE(gert::RuntimeAttrs);
  EXPECT_SIZE(gert::OpImplRegisterV2);
  EXPECT_SIZE(ge::AscendString);
}

TEST(AbiLayout, ABuiltContextIsLaidOutAsTheRealBuildersIs) {
  TILECHECK_SKIP_WITHOUT_REFERENCE_DATA();
  const Json observed = Measured().at("observed_context");
  gert::Tensor tensors[5];
  const int compile_info = 0;
  const int platform = 0;
  auto holder = gert::OpTilingContextBuilder()
                    .OpType("Op")
                    .OpName("op")
                    .IOInstanceNum({1, 0, 2}, {2})
                    .AppendAttr(true)
                    .AppendAttr(int64_t{1})
                    .AppendAttr(1.0F)
                    .AppendAttr(ge::AscendString("0123456789"))
                    .AppendAttr(std::vector<int64_t>{1, 2, 3})
                    .AppendAttr(std::vector<std::vector<int64_t>>{{1}, {2, 3}})
                    .AppendAttr(false)
                    .InputTensors({tensors, tensors + 1, tensors + 2})
                    .OutputTensors({tensors + 3, tensors + 4})
                    .CompileInfo(&compile_info)
                    .PlatformInfo(&platform)
                    .Deterministic(1)
                    .DeterministicLevel(2)
                    .TilingDataSize(8)
                    .Build();
  gert::TilingContext& context = *holder.GetContext();
  const KernelRunContext& raw = *context.GetContext();
  EXPECT_EQ(observed.at("input_size"), raw.input_size);
  EXPECT_EQ(observed.at("output_size"), raw.output_size);
  EXPECT_EQ(observed.at("output_start_index"), raw.output_start - raw.values);
  EXPECT_EQ(context.GetInputValue<const void*>(5), &compile_info);
  EXPECT_EQ(context.GetInputValue<const void*>(6), &platform);
  EXPECT_EQ(context.GetInputValue<int32_t>(8), 1);
  EXPECT_EQ(context.GetInputValue<int32_t>(9), 2);

  const gert::ComputeNodeInfo& node = *context.GetComputeNodeInfo();
  const auto distance = [](const void* from, const void* to) {
    return static_cast<const char*>(to) - static_cast<const char*>(from);
  };
  const Json& offsets = observed.at("offsets_from_ComputeNodeInfo");
  EXPECT_EQ(offsets.at("ir_input_instance0"), distance(&node, node.GetInputInstanceInfo(0)));
  EXPECT_EQ(offsets.at("input_desc0"), distance(&node, node.GetInputTdInfo(0)));
  EXPECT_EQ(offsets.at("output_desc0"), distance(&node, node.GetOutputTdInfo(0)));
  EXPECT_EQ(offsets.at("attrs"), distance(&node, node.GetAttrs()));
  EXPECT_EQ(offsets.at("ir_output_instance0"), distance(&node, node.GetOutputInstanceInfo(0)));
  for (size_t i = 0; i < 7; ++i) {
    EXPECT_EQ(observed.at("attr_offsets").at(i), distance(node.GetAttrs(), node.GetAttrs()->GetAttrPointer<void>(i)));
  }
  EXPECT_EQ(observed.at("TilingData_data_offset"),
            distance(context.GetRawTilingData(), context.GetRawTilingData()->GetData()));

  const Json slots = Measured().at("output_slot_enum");
#define EXPECT_SLOT(name) EXPECT_EQ(slots.at(#name), uint32_t{gert::TilingContext::name})
  EXPECT_SLOT(kOutputBlockDim);
  EXPECT_SLOT(kOutputAtomicCleanFlag);
  EXPECT_SLOT(kOutputTilingData);
  EXPECT_SLOT(kOutputWorkspace);
  EXPECT_SLOT(kOutputTilingCond);
  EXPECT_SLOT(kOutputScheduleMode);
  EXPECT_SLOT(kOutputLocalMemorySize);
  EXPECT_SLOT(kOutputAicpuBlockDim);
  EXPECT_SLOT(kOutputSimtBlockDim);
  EXPECT_SLOT(kOutputSimtGridDim);
}

}  // namespace
}  // namespace tilecheck

#include "fakers/host/context_builder/context_builders.h"

#include <algorithm>

#include "fakers/host/context_builder/built_context.h"

namespace gert {
namespace {

constexpr int kErrorLevel = 3;

// Tests pass a null on purpose and hand the null context that CANN then builds to the operator, so this cannot throw.
bool Lacks(const void* pointer, const ContextBuilderImpl& recipe, const char* what) {
  if (pointer == nullptr) {
    tilecheck::probe::Log(kErrorLevel, "Build", 0, "%s: the context is null, because %s is", recipe.type.c_str(), what);
  }
  return pointer == nullptr;
}

void SetInputs(ContextHolderImpl& built, const std::vector<const void*>& values) {
  for (size_t i = 0; i < values.size(); ++i) built.context.SetInput(i, values[i]);
}

template <class Context>
ContextHolder<Context> Hold(std::unique_ptr<ContextHolderImpl> built) {
  return ContextHolder<Context>(ContextHolderVoid(std::move(built)));
}

// CANN joins the two lists unchecked, and tests whose surplus on one side makes up for the other rely on that. Any
// other mismatch would shift the compile info and the platform out of their slots, so there each list is cut or padded.
std::vector<const void*> TensorSlots(const ContextBuilderImpl& recipe) {
  std::vector<const void*> slots = recipe.inputs.values;
  const size_t inputs = recipe.inputs.descriptors.size();
  const size_t outputs = recipe.outputs.descriptors.size();
  if (slots.size() + recipe.outputs.values.size() != inputs + outputs) {
    tilecheck::probe::Log(
        kErrorLevel, "OpTilingContextBuilder", 0,
        "%s: the instance counts add up to %zu inputs and %zu outputs, but %zu and %zu tensors were given",
        recipe.type.c_str(), inputs, outputs, slots.size(), recipe.outputs.values.size());
    slots.resize(inputs);
  }
  slots.insert(slots.end(), recipe.outputs.values.begin(), recipe.outputs.values.end());
  slots.resize(inputs + outputs);
  return slots;
}

// Tests of the earlier form may pass a bare shape, cast to a tensor, so that its dtype is whatever follows it in
// memory. A tensor that disagrees with its descriptor is therefore replaced by one that is made from the descriptor.
void CompleteInputTensors(const ContextBuilderImpl::Side& inputs, std::vector<const void*>& slots,
                          ContextHolderImpl& built) {
  for (size_t i = 0; i < inputs.descriptors.size(); ++i) {
    const auto* given = static_cast<const Tensor*>(slots[i]);
    const CompileTimeTensorDesc& descriptor = inputs.descriptors[i];
    if (given == nullptr ||
        (given->GetFormat() == descriptor.GetFormat() && given->GetDataType() == descriptor.GetDataType()))
      continue;
    built.own_tensors.push_back(
        std::make_unique<Tensor>(given->GetShape(), descriptor.GetFormat(), descriptor.GetDataType()));
    slots[i] = built.own_tensors.back().get();
  }
}

}  // namespace

ContextHolderVoid::ContextHolderVoid() = default;
ContextHolderVoid::ContextHolderVoid(std::unique_ptr<ContextHolderImpl> built) : built_(std::move(built)) {}
ContextHolderVoid::ContextHolderVoid(ContextHolderVoid&&) noexcept = default;
ContextHolderVoid& ContextHolderVoid::operator=(ContextHolderVoid&&) noexcept = default;
ContextHolderVoid::~ContextHolderVoid() = default;
void* ContextHolderVoid::GetContext() const { return built_ ? built_->context.As<void>() : nullptr; }

template <class Builder>
OpContextBuilderBase<Builder>::OpContextBuilderBase() : impl_(std::make_unique<ContextBuilderImpl>()) {}

template <class Builder>
OpContextBuilderBase<Builder>::~OpContextBuilderBase() = default;

#define TILECHECK_NODE_SETTER(declaration, ...)         \
  template <class Builder>                              \
  Builder& OpContextBuilderBase<Builder>::declaration { \
    __VA_ARGS__;                                        \
    return static_cast<Builder&>(*this);                \
  }

TILECHECK_NODE_SETTER(OpType(const ge::AscendString& type), impl_->type = type.GetString())
TILECHECK_NODE_SETTER(OpName(const ge::AscendString& name), impl_->name = name.GetString())
TILECHECK_NODE_SETTER(AppendAttr(bool value), impl_->attrs.push_back({"", value}))
TILECHECK_NODE_SETTER(AppendAttr(int64_t value), impl_->attrs.push_back({"", value}))
TILECHECK_NODE_SETTER(AppendAttr(float value), impl_->attrs.push_back({"", value}))
TILECHECK_NODE_SETTER(AppendAttr(const ge::AscendString& value),
                      impl_->attrs.push_back({"", std::string(value.GetString())}))
TILECHECK_NODE_SETTER(AppendAttr(const std::vector<bool>& value), impl_->attrs.push_back({"", value}))
TILECHECK_NODE_SETTER(AppendAttr(const std::vector<int64_t>& value), impl_->attrs.push_back({"", value}))
TILECHECK_NODE_SETTER(AppendAttr(const std::vector<float>& value), impl_->attrs.push_back({"", value}))
TILECHECK_NODE_SETTER(AppendAttr(const std::vector<std::vector<int64_t>>& value), impl_->attrs.push_back({"", value}))

template <class Builder>
Builder& OpContextBuilderBase<Builder>::AppendAttr(const std::vector<ge::AscendString>& value) {
  std::vector<std::string> texts(value.size());
  std::ranges::transform(value, texts.begin(), &ge::AscendString::GetString);
  impl_->attrs.push_back({"", std::move(texts)});
  return static_cast<Builder&>(*this);
}

template <class Builder>
Builder& OpContextBuilderBase<Builder>::IONum(size_t inputs, size_t outputs) {
  if (!impl_->inputs.counts.empty() || !impl_->outputs.counts.empty()) return static_cast<Builder&>(*this);
  return IOInstanceNum(std::vector<uint32_t>(inputs, 1), std::vector<uint32_t>(outputs, 1));
}

template <class Builder>
Builder& OpContextBuilderBase<Builder>::IOInstanceNum(const std::vector<uint32_t>& inputs,
                                                      const std::vector<uint32_t>& outputs) {
  impl_->inputs.SetCounts(inputs);
  impl_->outputs.SetCounts(outputs);
  return static_cast<Builder&>(*this);
}

template class OpContextBuilderBase<OpTilingContextBuilder>;
template class OpContextBuilderBase<OpTilingParseContextBuilder>;
template class OpContextBuilderBase<OpInferShapeContextBuilder>;
template class OpContextBuilderBase<OpInferShapeRangeContextBuilder>;
template class OpContextBuilderBase<OpInferDataTypeContextBuilder>;
template class OpContextBuilderBase<OpKernelContextBuilder>;

#define TILECHECK_SETTER(Builder, declaration, ...) \
  Builder& Builder::declaration {                   \
    __VA_ARGS__;                                    \
    return *this;                                   \
  }
#define TILECHECK_DESC_SETTER(Builder, name, side)                                               \
  TILECHECK_SETTER(Builder,                                                                      \
                   name(size_t index, ge::DataType dtype, ge::Format origin, ge::Format storage, \
                        const ExpandDimsType& expand_dims),                                      \
                   impl_->side.Describe(index, dtype, {origin, storage, expand_dims}))

TILECHECK_SETTER(OpTilingContextBuilder, InputTensors(const std::vector<Tensor*>& tensors), impl_->inputs.Add(tensors))
TILECHECK_SETTER(OpTilingContextBuilder, OutputTensors(const std::vector<Tensor*>& tensors),
                 impl_->outputs.Add(tensors))
TILECHECK_SETTER(OpTilingContextBuilder, CompileInfo(const void* info), impl_->compile_info = info)
TILECHECK_SETTER(OpTilingContextBuilder, PlatformInfo(const void* info), impl_->platform_info = info)
TILECHECK_SETTER(OpTilingContextBuilder, Workspace(const ContinuousVector* sizes), impl_->workspaces = sizes)
TILECHECK_SETTER(OpTilingContextBuilder, SimtBlockDim(const Dim3* threads), impl_->simt_block_dim = threads)
TILECHECK_SETTER(OpTilingContextBuilder, SimtGridDim(const Dim3* blocks), impl_->simt_grid_dim = blocks)

OpTilingContextBuilder& OpTilingContextBuilder::Deterministic(int32_t deterministic) {
  if (deterministic == 0 || deterministic == 1) impl_->deterministic = deterministic;
  return *this;
}

OpTilingContextBuilder& OpTilingContextBuilder::DeterministicLevel(int32_t level) {
  if (level >= 0 && level <= 3) impl_->deterministic_level = level;
  return *this;
}

OpTilingContextBuilder& OpTilingContextBuilder::TilingData(const gert::TilingData* data, Chain::Deleter deleter) {
  impl_->tiling_data.reset(const_cast<gert::TilingData*>(data), deleter != nullptr ? deleter : +[](void*) {});
  return *this;
}

OpTilingContextBuilder& OpTilingContextBuilder::TilingDataSize(size_t capacity) {
  impl_->tiling_data = std::shared_ptr<uint8_t[]>(gert::TilingData::CreateCap(capacity));
  return *this;
}

ContextHolder<TilingContext> OpTilingContextBuilder::Build() {
  if (Lacks(impl_->platform_info, *impl_, "the platform info")) return {};
  std::vector<const void*> tensors = TensorSlots(*impl_);
  const size_t extra = tensors.size();
  auto built = impl_->Build(extra + TilingContext::kExtraInputNum, TilingContext::kOutputNum);
  built->tiling_data = impl_->tiling_data;
  if (impl_->inputs.holds_only_shapes) CompleteInputTensors(impl_->inputs, tensors, *built);
  SetInputs(*built, tensors);
  tilecheck::ContextMemory& context = built->context;
  context.SetInput(extra + TilingContext::kInputCompileInfo, impl_->compile_info);
  context.SetInput(extra + TilingContext::kInputPlatformInfo, impl_->platform_info);
  context.Input(extra + TilingContext::kInputDeterministic).GetValue<int32_t>() = impl_->deterministic;
  context.Input(extra + TilingContext::kInputDeterministicLevel).GetValue<int32_t>() = impl_->deterministic_level;
  context.SetOutput(TilingContext::kOutputTilingData, impl_->tiling_data.get());
  constexpr size_t kOwnWorkspaceSlots = 64;
  if (impl_->inputs.holds_only_shapes) built->own_workspaces = ContinuousVector::Create<size_t>(kOwnWorkspaceSlots);
  context.SetOutput(TilingContext::kOutputWorkspace,
                    built->own_workspaces ? static_cast<const void*>(built->own_workspaces.get()) : impl_->workspaces);
  context.SetOutput(TilingContext::kOutputSimtBlockDim, impl_->simt_block_dim);
  context.SetOutput(TilingContext::kOutputSimtGridDim, impl_->simt_grid_dim);
  return Hold<TilingContext>(std::move(built));
}

TILECHECK_DESC_SETTER(OpTilingParseContextBuilder, InputTensorDesc, inputs)
TILECHECK_DESC_SETTER(OpTilingParseContextBuilder, OutputTensorDesc, outputs)
TILECHECK_SETTER(OpTilingParseContextBuilder, CompiledJson(const char* json), impl_->json = json)
TILECHECK_SETTER(OpTilingParseContextBuilder, CompiledInfo(const void* info), impl_->compile_info = info)
TILECHECK_SETTER(OpTilingParseContextBuilder, PlatformInfo(const void* info), impl_->platform_info = info)

ContextHolder<TilingParseContext> OpTilingParseContextBuilder::Build() {
  if (Lacks(impl_->json, *impl_, "the compile info's JSON")) return {};
  if (Lacks(impl_->platform_info, *impl_, "the platform info")) return {};
  auto built = impl_->Build(3, 1);
  SetInputs(*built, {impl_->json, impl_->platform_info, built->type.c_str()});
  built->context.SetOutput(0, impl_->compile_info);
  return Hold<TilingParseContext>(std::move(built));
}

TILECHECK_SETTER(OpInferShapeContextBuilder, InputTensors(const std::vector<Tensor*>& tensors),
                 impl_->inputs.Add(tensors))
TILECHECK_DESC_SETTER(OpInferShapeContextBuilder, OutputTensorDesc, outputs)

ContextHolder<InferShapeContext> OpInferShapeContextBuilder::Build() {
  const size_t outputs = impl_->outputs.descriptors.size();
  auto built = impl_->Build(impl_->inputs.values.size() + 1, outputs);
  SetInputs(*built, impl_->inputs.values);
  built->output_shapes.resize(outputs);
  for (size_t i = 0; i < outputs; ++i) built->context.SetOutput(i, &built->output_shapes[i]);
  return Hold<InferShapeContext>(std::move(built));
}

TILECHECK_DESC_SETTER(OpInferShapeRangeContextBuilder, OutputTensorDesc, outputs)

OpInferShapeRangeContextBuilder& OpInferShapeRangeContextBuilder::InputTensorsRange(
    const std::vector<Range<Tensor>*>& ranges) {
  for (size_t i = 0; i < ranges.size(); ++i) {
    impl_->inputs.Describe(i, ranges[i]->GetMin()->GetDataType(), ranges[i]->GetMin()->GetFormat());
    impl_->inputs.values.push_back(ranges[i]);
  }
  return *this;
}

ContextHolder<InferShapeRangeContext> OpInferShapeRangeContextBuilder::Build() {
  const size_t outputs = impl_->outputs.descriptors.size();
  auto built = impl_->Build(impl_->inputs.values.size(), outputs);
  SetInputs(*built, impl_->inputs.values);
  built->output_shapes.resize(2 * outputs);
  built->output_ranges.resize(outputs);
  for (size_t i = 0; i < outputs; ++i) {
    built->output_ranges[i] = {&built->output_shapes[2 * i], &built->output_shapes[2 * i + 1]};
    built->context.SetOutput(i, &built->output_ranges[i]);
  }
  return Hold<InferShapeRangeContext>(std::move(built));
}

TILECHECK_DESC_SETTER(OpInferDataTypeContextBuilder, InputTensorDesc, inputs)
TILECHECK_SETTER(OpInferDataTypeContextBuilder,
                 OutputTensorDesc(size_t index, ge::Format origin, ge::Format storage,
                                  const ExpandDimsType& expand_dims),
                 impl_->outputs.Describe(index, ge::DT_MAX, {origin, storage, expand_dims}))

ContextHolder<InferDataTypeContext> OpInferDataTypeContextBuilder::Build() {
  const auto& inputs = impl_->inputs.descriptors;
  const size_t outputs = impl_->outputs.descriptors.size();
  auto built = impl_->Build(inputs.size(), outputs);
  for (size_t i = 0; i < inputs.size(); ++i) built->context.Input(i).GetValue<ge::DataType>() = inputs[i].GetDataType();
  for (size_t i = 0; i < outputs; ++i) built->context.Output(i).GetValue<ge::DataType>() = ge::DT_MAX;
  return Hold<InferDataTypeContext>(std::move(built));
}

TILECHECK_DESC_SETTER(OpKernelContextBuilder, InputTensorDesc, inputs)
TILECHECK_DESC_SETTER(OpKernelContextBuilder, OutputTensorDesc, outputs)
TILECHECK_SETTER(OpKernelContextBuilder, Inputs(const std::vector<void*>& values),
                 std::ranges::copy(values, std::back_inserter(impl_->inputs.values)))
TILECHECK_SETTER(OpKernelContextBuilder, Outputs(const std::vector<void*>& values),
                 std::ranges::copy(values, std::back_inserter(impl_->outputs.values)))

ContextHolder<KernelContext> OpKernelContextBuilder::Build() {
  const auto& outputs = impl_->outputs.values;
  auto built = impl_->Build(impl_->inputs.values.size(), outputs.size());
  SetInputs(*built, impl_->inputs.values);
  for (size_t i = 0; i < outputs.size(); ++i) built->context.SetOutput(i, outputs[i]);
  return Hold<KernelContext>(std::move(built));
}

}  // namespace gert

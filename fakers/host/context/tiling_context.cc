#include "fakers/host/context/tiling_context.h"

#include "fakers/host/probe/observer.h"

namespace gert {
namespace {

// A tensor starts with its shape.
const TensorV2* AsView(const StorageShape* shape) {
  const auto* tensor = reinterpret_cast<const TensorBase*>(shape);
  return tensor != nullptr && tensor->GetVersion() == kTensorV2 ? static_cast<const TensorV2*>(tensor) : nullptr;
}

const Stride* StrideOf(const StorageShape* shape) {
  return AsView(shape) != nullptr ? &AsView(shape)->GetStride() : nullptr;
}
int64_t OffsetOf(const StorageShape* shape) { return AsView(shape) != nullptr ? AsView(shape)->GetOffset() : -1; }

template <class T>
ge::graphStatus Store(T* slot, const T& value) {
  if (slot == nullptr) return ge::GRAPH_FAILED;
  *slot = value;
  return ge::GRAPH_SUCCESS;
}

template <class T>
T Load(const T* slot, T missing = std::numeric_limits<T>::max()) {
  return slot != nullptr ? *slot : missing;
}

}  // namespace

const StorageShape* TilingContext::GetInputShape(size_t index) const {
  return index < GetComputeNodeInputNum() ? GetInputPointer<StorageShape>(index) : nullptr;
}

const StorageShape* TilingContext::GetOutputShape(size_t index) const {
  return index < GetComputeNodeOutputNum() ? GetInputPointer<StorageShape>(GetComputeNodeInputNum() + index) : nullptr;
}

const StorageShape* TilingContext::GetDynamicInputShape(size_t ir_index, size_t instance) const {
  return GetDynamicInputPointer<StorageShape>(ir_index, instance);
}

const Tensor* TilingContext::GetInputTensor(size_t index) const { return GetInputPointer<Tensor>(index); }

const Tensor* TilingContext::GetDynamicInputTensor(size_t ir_index, size_t instance) const {
  return GetDynamicInputPointer<Tensor>(ir_index, instance);
}

const Stride* TilingContext::GetInputStride(size_t index) const { return StrideOf(GetInputShape(index)); }
const Stride* TilingContext::GetOutputStride(size_t index) const { return StrideOf(GetOutputShape(index)); }
int64_t TilingContext::GetInputOffset(size_t index) const { return OffsetOf(GetInputShape(index)); }
int64_t TilingContext::GetOutputOffset(size_t index) const { return OffsetOf(GetOutputShape(index)); }

const Stride* TilingContext::GetDynamicInputStride(size_t ir_index, size_t instance) const {
  return GetInputStride(FlatIndex(ir_index, instance));
}

int64_t TilingContext::GetDynamicInputOffset(size_t ir_index, size_t instance) const {
  return GetInputOffset(FlatIndex(ir_index, instance));
}

size_t TilingContext::SlotOf(ExtraInput input) const {
  return GetComputeNodeInfo() != nullptr ? GetComputeNodeInputNum() + GetComputeNodeOutputNum() + input : SIZE_MAX;
}

const void* TilingContext::GetCompileInfo() const { return GetInputValue<void*>(SlotOf(kInputCompileInfo)); }

fe::PlatFormInfos* TilingContext::GetPlatformInfo() const {
  return static_cast<fe::PlatFormInfos*>(GetInputValue<void*>(SlotOf(kInputPlatformInfo)));
}

int32_t TilingContext::GetDeterministic() const { return Load(GetInputPointer<int32_t>(SlotOf(kInputDeterministic))); }

int32_t TilingContext::GetDeterministicLevel() const {
  return Load(GetInputPointer<int32_t>(SlotOf(kInputDeterministicLevel)));
}

TilingData* TilingContext::GetRawTilingData() { return GetOutputPointer<TilingData>(kOutputTilingData); }

void* TilingContext::ClaimTilingData(size_t size) {
  TilingData* data = GetRawTilingData();
  if (data == nullptr) return nullptr;
  if (data->GetCapacity() < size) {
    tilecheck::probe::BufferTooSmall(data->GetData(), size, tilecheck::probe::DataExtent::kFixed);
    return nullptr;
  }
  data->SetDataSize(size);
  return data->GetData();
}

size_t* TilingContext::GetWorkspaceSizes(size_t count) {
  tilecheck::probe::OutputSet(tilecheck::probe::PlanOutput::kWorkspaces, count, __builtin_return_address(0));
  auto* sizes = GetOutputPointer<TypedContinuousVector<size_t>>(kOutputWorkspace);
  return sizes != nullptr && sizes->SetSize(count) == ge::GRAPH_SUCCESS ? sizes->MutableData() : nullptr;
}

size_t TilingContext::GetWorkspaceNum() const {
  const auto* sizes = GetOutputPointer<ContinuousVector>(kOutputWorkspace);
  return sizes != nullptr ? sizes->GetSize() : 0;
}

// The optional last argument is the answer of a context that lacks the slot.
#define TILECHECK_SCALAR_OUTPUT(Type, setter, getter, slot, ...)                                           \
  ge::graphStatus TilingContext::setter(Type value) { return Store(GetOutputPointer<Type>(slot), value); } \
  Type TilingContext::getter() const { return Load(GetOutputPointer<Type>(slot) __VA_OPT__(, ) __VA_ARGS__); }

// As above, for an output whose faults are reported with the call that set it.
#define TILECHECK_WATCHED_OUTPUT(Type, setter, getter, slot, output, ...)                                  \
  ge::graphStatus TilingContext::setter(Type value) {                                                      \
    tilecheck::probe::OutputSet(tilecheck::probe::PlanOutput::output, value, __builtin_return_address(0)); \
    return Store(GetOutputPointer<Type>(slot), value);                                                     \
  }                                                                                                        \
  Type TilingContext::getter() const { return Load(GetOutputPointer<Type>(slot) __VA_OPT__(, ) __VA_ARGS__); }

TILECHECK_WATCHED_OUTPUT(uint64_t, SetTilingKey, GetTilingKey, kOutputTilingKey, kTilingKey)
TILECHECK_WATCHED_OUTPUT(uint32_t, SetBlockDim, GetBlockDim, kOutputBlockDim, kBlockDim)
TILECHECK_WATCHED_OUTPUT(uint32_t, SetLocalMemorySize, GetLocalMemorySize, kOutputLocalMemorySize, kLocalMemory)
TILECHECK_WATCHED_OUTPUT(uint32_t, SetScheduleMode, GetScheduleMode, kOutputScheduleMode, kScheduleMode, 0U)
TILECHECK_SCALAR_OUTPUT(uint32_t, SetAicpuBlockDim, GetAicpuBlockDim, kOutputAicpuBlockDim)
TILECHECK_SCALAR_OUTPUT(int32_t, SetTilingCond, GetTilingCond, kOutputTilingCond, -1)
TILECHECK_WATCHED_OUTPUT(bool, SetNeedAtomic, NeedAtomic, kOutputAtomicCleanFlag, kAtomic, false)

ge::graphStatus TilingContext::SetSimtBlockDim(const Dim3& threads) {
  return Store(GetOutputPointer<Dim3>(kOutputSimtBlockDim), threads);
}

ge::graphStatus TilingContext::SetSimtGridDim(const Dim3& blocks) {
  return Store(GetOutputPointer<Dim3>(kOutputSimtGridDim), blocks);
}

const Dim3* TilingContext::GetSimtBlockDim() const { return GetOutputPointer<Dim3>(kOutputSimtBlockDim); }
const Dim3* TilingContext::GetSimtGridDim() const { return GetOutputPointer<Dim3>(kOutputSimtGridDim); }

}  // namespace gert

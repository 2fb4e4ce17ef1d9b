// What a tiling function is given, and where it leaves its results.
#pragma once

#include "fakers/host/context/kernel_context.h"
#include "fakers/host/context/tiling_data.h"
#include "fakers/host/graph/ascend_string.h"

namespace fe {
class PlatFormInfos;
}

namespace gert {

struct Dim3 {
  Dim3(uint32_t size_x, uint32_t size_y = 1, uint32_t size_z = 1) : x(size_x), y(size_y), z(size_z) {}
  uint32_t x, y, z;
};

/// The input slots are the input tensors, the output tensors, and then those of ExtraInput.
class TilingContext : public ExtendedKernelContext {
 public:
  enum ExtraInput : uint32_t {
    kInputCompileInfo,
    kInputPlatformInfo,
    kInputDeterministic = 3,
    kInputDeterministicLevel,
    kExtraInputNum
  };
  enum TilingOutputIndex : uint32_t {
    kOutputTilingKey,
    kOutputBlockDim,
    kOutputAtomicCleanFlag,
    kOutputTilingData,
    kOutputWorkspace,
    kOutputTilingCond,
    kOutputScheduleMode,
    kOutputLocalMemorySize,
    kOutputAicpuBlockDim,
    kOutputSimtBlockDim,
    kOutputSimtGridDim,
    kOutputNum,
    kOutputSimdNumBlocks = kOutputBlockDim,
    kOutputDynUBufSize = kOutputLocalMemorySize,
    kOutputAicpuNumBlocks = kOutputAicpuBlockDim,
  };
  enum FallibleTilingOutputIndex : uint32_t { kTilingStatus = kOutputNum, kFallibleOutputNum };

  const StorageShape* GetInputShape(size_t index) const;
  const StorageShape* GetOutputShape(size_t index) const;
  const StorageShape* GetDynamicInputShape(size_t ir_index, size_t instance) const;
  const StorageShape* GetOptionalInputShape(size_t ir_index) const { return GetDynamicInputShape(ir_index, 0); }
  const StorageShape* GetRequiredInputShape(size_t ir_index) const { return GetDynamicInputShape(ir_index, 0); }

  /// As in CANN, an index past the inputs reaches the slots that follow them.
  const Tensor* GetInputTensor(size_t index) const;
  const Tensor* GetDynamicInputTensor(size_t ir_index, size_t instance) const;
  const Tensor* GetOptionalInputTensor(size_t ir_index) const { return GetDynamicInputTensor(ir_index, 0); }
  const Tensor* GetRequiredInputTensor(size_t ir_index) const { return GetDynamicInputTensor(ir_index, 0); }

  /// A tensor that is no view has a null stride and an offset of -1.
  const Stride* GetInputStride(size_t index) const;
  const Stride* GetOutputStride(size_t index) const;
  const Stride* GetDynamicInputStride(size_t ir_index, size_t instance) const;
  const Stride* GetOptionalInputStride(size_t ir_index) const { return GetDynamicInputStride(ir_index, 0); }
  const Stride* GetRequiredInputStride(size_t ir_index) const { return GetDynamicInputStride(ir_index, 0); }
  int64_t GetInputOffset(size_t index) const;
  int64_t GetOutputOffset(size_t index) const;
  int64_t GetDynamicInputOffset(size_t ir_index, size_t instance) const;
  int64_t GetOptionalInputOffset(size_t ir_index) const { return GetDynamicInputOffset(ir_index, 0); }
  int64_t GetRequiredInputOffset(size_t ir_index) const { return GetDynamicInputOffset(ir_index, 0); }
  bool InputIsView(size_t index) const { return GetInputStride(index) != nullptr; }
  bool OutputIsView(size_t index) const { return GetOutputStride(index) != nullptr; }
  bool DynamicInputIsView(size_t ir_index, size_t instance) const { return InputIsView(FlatIndex(ir_index, instance)); }
  bool OptionalInputIsView(size_t ir_index) const { return DynamicInputIsView(ir_index, 0); }
  bool RequiredInputIsView(size_t ir_index) const { return DynamicInputIsView(ir_index, 0); }

  const void* GetCompileInfo() const;
  template <class T>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(GetCompileInfo());
  }
  fe::PlatFormInfos* GetPlatformInfo() const;
  int32_t GetDeterministic() const;
  int32_t GetDeterministicLevel() const;

  TilingData* GetRawTilingData();
  /// Makes the tiling data one T, or returns null if that does not fit.
  template <class T>
  T* GetTilingData() {
    void* data = ClaimTilingData(sizeof(T));
    if (data != nullptr) tilecheck::probe::ValuesPlaced<T>(data);
    return static_cast<T*>(data);
  }

  /// Sets the number of workspaces and returns their sizes to fill in, or null if there are too many.
  size_t* GetWorkspaceSizes(size_t count);
  size_t GetWorkspaceNum() const;

  ge::graphStatus SetTilingKey(uint64_t key);
  uint64_t GetTilingKey() const;
  ge::graphStatus SetBlockDim(uint32_t blocks);
  uint32_t GetBlockDim() const;
  ge::graphStatus SetAicpuBlockDim(uint32_t blocks);
  uint32_t GetAicpuBlockDim() const;
  ge::graphStatus SetScheduleMode(uint32_t mode);
  uint32_t GetScheduleMode() const;
  ge::graphStatus SetTilingCond(int32_t cond);
  int32_t GetTilingCond() const;
  ge::graphStatus SetNeedAtomic(bool atomic);
  bool NeedAtomic() const;
  ge::graphStatus SetLocalMemorySize(uint32_t bytes);
  uint32_t GetLocalMemorySize() const;
  ge::graphStatus SetSimtBlockDim(const Dim3& threads);
  const Dim3* GetSimtBlockDim() const;
  ge::graphStatus SetSimtGridDim(const Dim3& blocks);
  const Dim3* GetSimtGridDim() const;

  // Newer names for three of the above.
  ge::graphStatus SetSimdNumBlocks(uint32_t blocks) { return SetBlockDim(blocks); }
  uint32_t GetSimdNumBlocks() const { return GetBlockDim(); }
  ge::graphStatus SetAicpuNumBlocks(uint32_t blocks) { return SetAicpuBlockDim(blocks); }
  uint32_t GetAicpuNumBlocks() const { return GetAicpuBlockDim(); }
  ge::graphStatus SetDynUBufSize(uint32_t bytes) { return SetLocalMemorySize(bytes); }
  uint32_t GetDynUBufSize() const { return GetLocalMemorySize(); }

 private:
  size_t SlotOf(ExtraInput input) const;
  void* ClaimTilingData(size_t size);
};

}  // namespace gert

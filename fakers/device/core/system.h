// A core's place in the launch, the workspace, and small scalar helpers.
#pragma once

#include "fakers/device/core/constants.h"

namespace tilecheck::device {

inline uint8_t* workspace_allocation = nullptr;

inline void StartCore(uint64_t workspace) { workspace_allocation = reinterpret_cast<uint8_t*>(workspace); }

}  // namespace tilecheck::device

inline uint8_t* GetSysWorkSpacePtr() { return tilecheck::device::workspace_allocation; }

namespace AscendC {

inline int64_t GetBlockIdx() { return static_cast<int64_t>(tilecheck::device::IndexInKind()); }
inline int64_t GetBlockNum() { return get_block_num(); }
inline int64_t GetSubBlockIdx() { return get_subblockid(); }
inline int64_t GetSubBlockNum() { return get_subblockdim(); }
inline int64_t GetTaskRatio() { return get_subblockdim(); }
inline int64_t GetTaskRation() { return GetTaskRatio(); }
constexpr uint32_t GetVecLen() { return ONE_REPEAT_BYTE_SIZE; }
constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }

/// The runtime has set the system's part of the workspace before the kernel starts, so both ignore their argument.
inline uint8_t* GetUserWorkspace(uint8_t*) {
  return GetSysWorkSpacePtr() + tilecheck::device::SystemWorkspaceBytes(__NPU_ARCH__);
}
inline void SetSysWorkspace(uint8_t*) {}

inline void InitSocState() {
  tilecheck_set_atomic(false);
  set_mask_norm();
  set_vector_mask(FULL_MASK, FULL_MASK);
}
inline void Trap() { trap(); }

constexpr uint32_t DivCeil(uint32_t value, uint32_t divisor) { return (value + divisor - 1) / divisor; }
constexpr uint32_t Ceil(uint32_t value, uint32_t divisor) { return DivCeil(value, divisor); }
constexpr uint32_t AlignUp(uint32_t value, uint32_t unit) { return DivCeil(value, unit) * unit; }
constexpr int32_t CeilDivision(int32_t value, int32_t divisor) {
  return divisor == 0 ? 0 : (value + divisor - 1) / divisor;
}

template <int kBit>
inline int64_t ScalarGetCountOfValue(uint64_t bits) {
  return __builtin_popcountll(kBit == 0 ? ~bits : bits);
}
template <int kBit>
inline int64_t ScalarGetSFFValue(uint64_t bits) {
  return __builtin_ffsll(kBit == 0 ? ~bits : bits) - 1;
}
inline int64_t ScalarCountLeadingZero(uint64_t bits) { return bits == 0 ? 64 : __builtin_clzll(bits); }

inline float ToFloat(bfloat16_t value) { return static_cast<float>(value); }
inline bfloat16_t ToBfloat16(float value) { return static_cast<bfloat16_t>(value); }

template <class... Arguments>
inline void printf(const char*, Arguments&&...) {}
template <class... Arguments>
inline void PRINTF(const char*, Arguments&&...) {}
template <class... Arguments>
inline void DumpTensor(Arguments&&...) {}

}  // namespace AscendC

// What the samples' kernels share: a core's part of the work, and moving a tile of any length in and out of the UB.
#pragma once

#include "core_split.h"
#include "kernel_operator.h"

namespace samples {

template <class T>
__aicore__ inline T Smaller(T a, T b) {
  return a < b ? a : b;
}

/// The units from `begin` up to `end`.
struct Share {
  int64_t begin;
  int64_t end;
};

__aicore__ inline Share ShareOfThisCore(int64_t per_core, int64_t last_core) {
  const int64_t core = AscendC::GetBlockIdx();
  return {core * per_core, core * per_core + (core + 1 == AscendC::GetBlockNum() ? last_core : per_core)};
}

template <class T>
__aicore__ inline AscendC::GlobalTensor<T> TensorAt(GM_ADDR address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

/// In the UB, each of the rows starts a new block.
template <class T>
__aicore__ inline void CopyIn(const AscendC::LocalTensor<T>& to, const AscendC::GlobalTensor<T>& from, int64_t count,
                              int64_t rows = 1) {
  const AscendC::DataCopyExtParams lengths(static_cast<uint16_t>(rows), static_cast<uint32_t>(count * sizeof(T)), 0, 0,
                                           0);
  AscendC::DataCopyPad(to, from, lengths, AscendC::DataCopyPadExtParams<T>());
}

template <class T>
__aicore__ inline void CopyOut(const AscendC::GlobalTensor<T>& to, const AscendC::LocalTensor<T>& from, int64_t count,
                               int64_t rows = 1) {
  const AscendC::DataCopyExtParams lengths(static_cast<uint16_t>(rows), static_cast<uint32_t>(count * sizeof(T)), 0, 0,
                                           0);
  AscendC::DataCopyPad(to, from, lengths);
}

/// Between halves and floats, or a plain copy where the types are the same.
template <class To, class From>
__aicore__ inline void Convert(const AscendC::LocalTensor<To>& to, const AscendC::LocalTensor<From>& from,
                               int64_t count) {
  if constexpr (sizeof(To) == sizeof(From)) {
    AscendC::Adds(to, from, To(0), count);
  } else {
    AscendC::Cast(to, from, AscendC::RoundMode::CAST_NONE, count);
  }
  AscendC::PipeBarrier<PIPE_V>();
}

/// For buffers that no queue guards: waits until all that has been started is done.
__aicore__ inline void WaitForAllPipes() { AscendC::PipeBarrier<PIPE_ALL>(); }

}  // namespace samples

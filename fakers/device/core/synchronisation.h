// Events, barriers and atomic writes.
#pragma once

#include "fakers/device/common/copies.h"
#include "fakers/device/core/tensors.h"

namespace AscendC {

using TEventID = int8_t;

/// An event's value holds its two pipes.
#define TILECHECK_EVENT(from, to) from##_##to = PIPE_##from << 4 | PIPE_##to
enum class HardEvent : uint8_t {
  TILECHECK_EVENT(MTE2, V),
  TILECHECK_EVENT(V, MTE2),
  TILECHECK_EVENT(MTE3, V),
  TILECHECK_EVENT(V, MTE3),
  TILECHECK_EVENT(MTE2, MTE3),
  TILECHECK_EVENT(MTE3, MTE2),
  TILECHECK_EVENT(S, V),
  TILECHECK_EVENT(V, S),
  TILECHECK_EVENT(S, MTE2),
  TILECHECK_EVENT(MTE2, S),
  TILECHECK_EVENT(S, MTE3),
  TILECHECK_EVENT(MTE3, S),
  TILECHECK_EVENT(V, V),
};
#undef TILECHECK_EVENT

template <HardEvent kEvent>
inline void SetFlag(int32_t id) {
  set_flag(pipe_t(static_cast<int>(kEvent) >> 4), pipe_t(static_cast<int>(kEvent) & 15), id);
}

template <HardEvent kEvent>
inline void WaitFlag(int32_t id) {
  wait_flag(pipe_t(static_cast<int>(kEvent) >> 4), pipe_t(static_cast<int>(kEvent) & 15), id);
}

template <pipe_t kPipe>
inline void PipeBarrier() {}

template <bool kVectorCoresOnly = true>
inline void SyncAll() {
  tilecheck_barrier_arrive();
  tilecheck_barrier_wait();
}

/// The barrier that is made of flags in global memory: a block for each core, which each core reads all of.
template <bool kVectorCoresOnly = true>
inline void SyncAll(const GlobalTensor<int32_t>& flags, const LocalTensor<int32_t>& copy, int32_t used_cores = 0) {
  using namespace tilecheck::device;
  const uint64_t cores = used_cores != 0 ? used_cores : tilecheck_core.count;
  CopyBlocks(false, flags.Address(), copy.GetPhyAddr(), 1, cores, 0, 0, copy.Buffer());
  if (cores == tilecheck_core.count) return SyncAll();
  tilecheck_unmodelled("a barrier among only some of the cores");
}

template <class T>
inline void SetAtomicAdd() {
  tilecheck_set_atomic(true);
}
template <class T>
inline void SetAtomicMax() {
  tilecheck_set_atomic(true);
}
template <class T>
inline void SetAtomicMin() {
  tilecheck_set_atomic(true);
}
inline void SetAtomicNone() { tilecheck_set_atomic(false); }
inline void DisableDmaAtomic() { tilecheck_set_atomic(false); }

template <class T, CacheLine kLines, DcciDst kWhere = DcciDst::CACHELINE_OUT>
inline void DataCacheCleanAndInvalid(const GlobalTensor<T>&) {}

}  // namespace AscendC

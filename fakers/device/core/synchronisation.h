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

constexpr HardEvent EventBetween(pipe_t from, pipe_t to) { return static_cast<HardEvent>(from << 4 | to); }
constexpr pipe_t SenderOf(HardEvent event) { return pipe_t(static_cast<int>(event) >> 4); }
constexpr pipe_t ReceiverOf(HardEvent event) { return pipe_t(static_cast<int>(event) & 15); }

template <HardEvent kEvent>
inline void SetFlag(int32_t id) {
  set_flag(SenderOf(kEvent), ReceiverOf(kEvent), id);
}

template <HardEvent kEvent>
inline void WaitFlag(int32_t id) {
  wait_flag(SenderOf(kEvent), ReceiverOf(kEvent), id);
}

template <pipe_t kFrom, pipe_t kTo>
struct TQueSync {
  void SetFlag(TEventID id) { set_flag(kFrom, kTo, id); }
  void WaitFlag(TEventID id) { wait_flag(kFrom, kTo, id); }
};

template <pipe_t kPipe>
inline void PipeBarrier() {
  pipe_barrier(kPipe);
}

template <MemDsbT>
inline void DataSyncBarrier() {}

template <uint8_t kMode, pipe_t>
inline void CrossCoreSetFlag(uint16_t flag) {
  tilecheck_set_core_flag(static_cast<tilecheck::device::FlagScope>(kMode < 2 ? kMode : 2), flag);
}

template <uint8_t = 0, pipe_t = PIPE_S>
inline void CrossCoreWaitFlag(uint16_t flag) {
  tilecheck_wait_core_flag(flag);
}

template <bool kVectorCoresOnly = true>
inline void SyncAll() {
  constexpr uint16_t kFlagOfTheLibrary = 14;
  if (__NPU_ARCH__ == 2002) tilecheck_not_on_this_chip("SyncAll without a workspace");
  pipe_barrier(PIPE_ALL);
  CrossCoreSetFlag<kVectorCoresOnly ? 0 : 2, PIPE_MTE3>(kFlagOfTheLibrary);
  CrossCoreWaitFlag(kFlagOfTheLibrary);
}

// These three are made of flags in global memory, which they pass through `copy`.

template <bool kVectorCoresOnly = true>
inline void SyncAll(const GlobalTensor<int32_t>& flags, const LocalTensor<int32_t>& copy, int32_t used_cores = 0) {
  tilecheck::device::PassFlagsThrough(copy.GetPhyAddr(), used_cores != 0 ? used_cores : tilecheck_core.count,
                                      copy.Buffer());
  tilecheck_soft_barrier(flags.Address(), used_cores);
}

template <bool kVectorCoresOnly = true>
inline void IBSet(const GlobalTensor<int32_t>& flags, const LocalTensor<int32_t>& copy, int32_t core, int32_t event) {
  tilecheck::device::PassFlagsThrough(copy.GetPhyAddr(), 1, copy.Buffer());
  tilecheck_post(flags.Address(), core, event);
}

template <bool kVectorCoresOnly = true>
inline void IBWait(const GlobalTensor<int32_t>& flags, const LocalTensor<int32_t>& copy, int32_t core, int32_t event) {
  tilecheck::device::PassFlagsThrough(copy.GetPhyAddr(), 1, copy.Buffer());
  tilecheck_await_post(flags.Address(), core, event);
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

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
  TILECHECK_EVENT(MTE2, MTE1),
  TILECHECK_EVENT(MTE1, MTE2),
  TILECHECK_EVENT(MTE1, M),
  TILECHECK_EVENT(M, MTE1),
  TILECHECK_EVENT(MTE2, M),
  TILECHECK_EVENT(M, MTE2),
  TILECHECK_EVENT(M, FIX),
  TILECHECK_EVENT(FIX, M),
  TILECHECK_EVENT(FIX, MTE2),
  TILECHECK_EVENT(MTE2, FIX),
  TILECHECK_EVENT(FIX, MTE1),
  TILECHECK_EVENT(MTE1, FIX),
  TILECHECK_EVENT(FIX, MTE3),
  TILECHECK_EVENT(MTE3, FIX),
  TILECHECK_EVENT(FIX, S),
  TILECHECK_EVENT(S, FIX),
  TILECHECK_EVENT(MTE3, MTE1),
  TILECHECK_EVENT(MTE1, MTE3),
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

/// Mode 0 is among all cores of one kind, mode 1 between the two vector cores of an AI core, mode 2 between those and
/// its cube core, and the 950's mode 4 between the cube core and one of them.
constexpr tilecheck::device::FlagScope ScopeOfMode(uint8_t mode) {
  return static_cast<tilecheck::device::FlagScope>(mode < 3 ? mode : 3);
}

template <uint8_t kMode, pipe_t>
inline void CrossCoreSetFlag(uint16_t flag) {
  tilecheck_set_core_flag(ScopeOfMode(kMode), flag);
}

/// Before the 950, the whole core waits.
template <uint8_t kMode = 0, pipe_t kPipe = PIPE_S>
inline void CrossCoreWaitFlag(uint16_t flag) {
  tilecheck_wait_core_flag(ScopeOfMode(kMode), flag, tilecheck::device::PipeOf(__NPU_ARCH__ == 3510 ? kPipe : PIPE_S));
}

/// With cube cores, the vector cores report to theirs, those meet, and each lets its vector cores go on.
template <bool kVectorCoresOnly = true>
inline void SyncAll() {
  enum LibraryFlag : uint16_t { kAmongCubes = 11, kToCube, kFromCube, kAmongVectors };
  if (__NPU_ARCH__ == 2002) tilecheck_not_on_this_chip("SyncAll without a workspace");
  pipe_barrier(PIPE_ALL);
  if (kVectorCoresOnly || __NPU_ARCH__ == 3002) {
    if (tilecheck::device::kIsCubeCore && __NPU_ARCH__ == 3510) return;
    CrossCoreSetFlag<0, PIPE_MTE3>(kAmongVectors);
    CrossCoreWaitFlag(kAmongVectors);
  } else if (tilecheck::device::kIsCubeCore) {
    CrossCoreWaitFlag(kToCube);
    CrossCoreSetFlag<0, PIPE_FIX>(kAmongCubes);
    CrossCoreWaitFlag(kAmongCubes);
    CrossCoreSetFlag<2, PIPE_MTE3>(kFromCube);
  } else {
    CrossCoreSetFlag<2, PIPE_MTE3>(kToCube);
    CrossCoreWaitFlag(kFromCube);
  }
}

// These three are made of flags in global memory, which they pass through `copy`.

template <bool kVectorCoresOnly = true>
inline void SyncAll(const GlobalTensor<int32_t>& flags, const LocalTensor<int32_t>& copy, int32_t used_cores = 0) {
  tilecheck::device::PassFlagsThrough(copy.GetPhyAddr(),
                                      used_cores != 0 ? used_cores : tilecheck::device::CountOfKind(), copy.Buffer());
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

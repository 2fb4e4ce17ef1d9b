// The pipe, which lays buffers end to end in each memory and hands out the ids of events.
#pragma once

#include "fakers/device/common/copies.h"
#include "fakers/device/core/synchronisation.h"
#include "fakers/device/core/tensors.h"

namespace tilecheck::device {

/// How many buffers one pipe has room for.
constexpr uint32_t kMaxSlots = 64;
constexpr int8_t kNoEvent = -1;

struct SlotRange {
  BufferSlot* first = nullptr;
  uint32_t count = 0;
};

/// The ids that are taken: a bit for each, by the pair of pipes.
inline uint64_t taken_events[256];
inline uint8_t taken_locks = 0;

inline int8_t LowestFreeEvent(AscendC::HardEvent event) {
  return __builtin_ffsll(~taken_events[static_cast<uint8_t>(event)]) - 1;
}
inline int8_t TakeEvent(AscendC::HardEvent event) {
  const int8_t id = LowestFreeEvent(event);
  taken_events[static_cast<uint8_t>(event)] |= uint64_t{1} << (id & 63);
  return id;
}
inline void GiveEventBack(AscendC::HardEvent event, int8_t id) {
  taken_events[static_cast<uint8_t>(event)] &= ~(uint64_t{1} << (id & 63));
}

constexpr bool UsesLocks(pipe_t from, pipe_t to) {
  return __NPU_ARCH__ == 3510 && from != PIPE_M && to != PIPE_M && from != PIPE_MTE1 && to != PIPE_MTE1;
}

/// The pipe `from` is done with the buffer, and `to` is to be its next user. `id` keeps the event in between.
inline void HandOver(const BufferSlot& slot, int8_t& id, pipe_t from, pipe_t to) {
  if (UsesLocks(from, to)) return rls_buf(from, slot.lock, true);
  id = TakeEvent(AscendC::EventBetween(from, to));
  set_flag(from, to, id);
}

inline void TakeOver(const BufferSlot& slot, int8_t& id, pipe_t from, pipe_t to) {
  if (UsesLocks(from, to)) return get_buf(to, slot.lock, false);
  if (id == kNoEvent) return;
  wait_flag(from, to, id);
  GiveEventBack(AscendC::EventBetween(from, to), id);
  id = kNoEvent;
}

/// Waits for the last user of a buffer that is free.
inline void TakeOverFree(BufferSlot& slot) {
  const auto event = static_cast<AscendC::HardEvent>(slot.free_pipes);
  TakeOver(slot, slot.free_event, AscendC::SenderOf(event), AscendC::ReceiverOf(event));
}

/// What a pipe and a pool share: they make buffers one after another.
class BufferSource {
 public:
  template <class Queue>
  bool InitBuffer(Queue& queue, uint8_t count, uint32_t bytes) {
    queue = {};
    queue.slots_ = MakeSlots(Queue::kMemory, count, bytes, /*is_scratch=*/false);
    for (uint32_t i = 0; i < count; ++i) {
      if (Queue::kMemory == Memory::kUb) queue.slots_.first[i].lock = taken_locks++;
      queue.slots_.first[i].free_pipes = static_cast<uint8_t>(Queue::kFreeEvent);
    }
    return true;
  }

  template <class Buffer>
  bool InitBuffer(Buffer& buffer, uint32_t bytes) {
    buffer = {};
    buffer.slots_ = MakeSlots(Buffer::kMemory, 1, bytes, /*is_scratch=*/true);
    return true;
  }

  template <class Pool>
  bool InitBufPool(Pool& pool, uint32_t bytes) {
    const BufferSlot& slot = *MakeSlots(Pool::kMemory, 1, bytes, /*is_scratch=*/false).first;
    pool.PlaceAt(slot.address, slot.owner);
    return true;
  }

  /// The pool takes the same memory as `shared`.
  template <class Pool, class Shared>
  bool InitBufPool(Pool& pool, uint32_t, Shared& shared) {
    pool.PlaceAt(shared.start_, shared.pool_owner_);
    return true;
  }

  void Reset() {
    if (__NPU_ARCH__ == 3510) {
      pipe_barrier(PIPE_ALL);
      taken_locks = 0;
    }
    for (uint32_t i = 0; i < slot_count_; ++i) {
      if (slots_[i].free_event != kNoEvent) TakeOverFree(slots_[i]);
    }
    if (!is_pool_) {
      tilecheck_release_buffers();
      __builtin_memset(taken_events, 0, sizeof taken_events);
    }
    Rewind();
  }

 private:
  void PlaceAt(uint64_t start, uint32_t pool_owner) {
    start_ = start;
    is_pool_ = true;
    pool_owner_ = pool_owner;
    Rewind();
  }

  void Rewind() {
    for (uint64_t& end : ends_) end = start_;
    slot_count_ = 0;
  }

  SlotRange MakeSlots(Memory memory, uint32_t count, uint32_t bytes, bool is_scratch) {
    CheckLimit("number of buffers of a pipe", slot_count_ + count, kMaxSlots);
    if (slot_count_ + count > kMaxSlots) tilecheck_trap();
    const SlotRange range{slots_ + slot_count_, count};
    const uint64_t rounded = RoundUpToBlock(bytes);
    uint64_t& end = ends_[static_cast<int>(memory)];
    for (uint32_t i = 0; i < count; ++i, end += rounded) {
      const uint32_t owner = is_pool_ ? pool_owner_ : Allocate(memory, end, rounded, is_scratch);
      slots_[slot_count_++] = {end, static_cast<uint32_t>(rounded), owner, false, 0, kNoEvent, kNoEvent, 0};
    }
    return range;
  }

  uint64_t start_ = 0;
  uint64_t ends_[static_cast<int>(Memory::kFixpipeBuffer) + 1] = {};
  bool is_pool_ = false;
  uint32_t pool_owner_ = kNoBuffer;  // The model knows a pool as one buffer.
  uint32_t slot_count_ = 0;
  BufferSlot slots_[kMaxSlots];
};

}  // namespace tilecheck::device

namespace AscendC {

template <TPosition kPosition, uint32_t kSlots = 4>
class TBufPool : public tilecheck::device::BufferSource {
 public:
  static constexpr tilecheck::device::Memory kMemory = tilecheck::device::MemoryAt(kPosition);
};

class TPipe;

}  // namespace AscendC

namespace tilecheck::device {

inline AscendC::TPipe* current_pipe = nullptr;

}  // namespace tilecheck::device

inline AscendC::TPipe* GetTPipePtr() { return tilecheck::device::current_pipe; }

namespace AscendC {

class TPipe : public tilecheck::device::BufferSource {
 public:
  TPipe() { Init(); }
  ~TPipe() { Destroy(); }

  void Init() {
    Reset();
    tilecheck::device::current_pipe = this;
  }
  void Destroy() {
    Reset();
    pipe_barrier(PIPE_ALL);
  }

  /// The lowest id that is not taken.
  TEventID FetchEventID(HardEvent event) const { return tilecheck::device::LowestFreeEvent(event); }
  template <HardEvent kEvent>
  TEventID FetchEventID() const {
    return FetchEventID(kEvent);
  }
  template <HardEvent kEvent>
  TEventID AllocEventID() {
    return tilecheck::device::TakeEvent(kEvent);
  }
  template <HardEvent kEvent>
  void ReleaseEventID(TEventID id) {
    tilecheck::device::GiveEventBack(kEvent, id);
  }
};

}  // namespace AscendC

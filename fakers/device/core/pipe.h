// The pipe, which lays buffers end to end in the UB, and the queues that hand them round.
#pragma once

#include "fakers/device/common/copies.h"
#include "fakers/device/core/synchronisation.h"
#include "fakers/device/core/tensors.h"

namespace tilecheck::device {

/// How many buffers one pipe has room for.
constexpr uint32_t kMaxSlots = 64;

struct SlotRange {
  BufferSlot* first = nullptr;
  uint32_t count = 0;
};

/// What a pipe and a pool share: they make buffers one after another.
class BufferSource {
 public:
  template <class Queue>
  bool InitBuffer(Queue& queue, uint8_t count, uint32_t bytes) {
    queue = {};
    queue.slots_ = MakeSlots(count, bytes);
    return true;
  }

  template <class Buffer>
  bool InitBuffer(Buffer& buffer, uint32_t bytes) {
    buffer = {};
    buffer.slots_ = MakeSlots(1, bytes, /*is_scratch=*/true);
    return true;
  }

  template <class Pool>
  bool InitBufPool(Pool& pool, uint32_t bytes) {
    const BufferSlot& slot = *MakeSlots(1, bytes).first;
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
    if (pool_owner_ == kNoBuffer) tilecheck_release_buffers();
    PlaceAt(start_, pool_owner_);
  }

 private:
  void PlaceAt(uint64_t start, uint64_t pool_owner) {
    start_ = end_ = start;
    pool_owner_ = pool_owner;
    slot_count_ = 0;
  }

  SlotRange MakeSlots(uint32_t count, uint32_t bytes, bool is_scratch = false) {
    CheckLimit("number of buffers of a pipe", slot_count_ + count, kMaxSlots);
    if (slot_count_ + count > kMaxSlots) tilecheck_hang(Hang::kNoFreeBuffer);
    const SlotRange range{slots_ + slot_count_, count};
    const uint64_t rounded = RoundUpToBlock(bytes);
    for (uint32_t i = 0; i < count; ++i, end_ += rounded) {
      slots_[slot_count_++] = {end_, static_cast<uint32_t>(rounded), false,
                               pool_owner_ == kNoBuffer ? end_ : pool_owner_};
      if (pool_owner_ == kNoBuffer) tilecheck_allocate(end_, rounded, is_scratch);
    }
    return range;
  }

  uint64_t start_ = 0;
  uint64_t end_ = 0;
  uint64_t pool_owner_ = kNoBuffer;  // Set in a pool, which the model knows as one buffer.
  uint32_t slot_count_ = 0;
  BufferSlot slots_[kMaxSlots];
};

}  // namespace tilecheck::device

namespace AscendC {

template <TPosition kFrom, TPosition kTo, int32_t kDepth, auto kMask = 0>
class TQueBind {
 public:
  template <class T>
  LocalTensor<T> AllocTensor() {
    for (uint32_t tried = 0; tried < slots_.count; ++tried) {
      tilecheck::device::BufferSlot& slot = slots_.first[next_++ % slots_.count];
      if (slot.in_use) continue;
      slot.in_use = true;
      return TensorOf<T>(slot);
    }
    tilecheck_hang(tilecheck::device::Hang::kNoFreeBuffer);
  }

  template <class T>
  void FreeTensor(const LocalTensor<T>& tensor) {
    if (tensor.Slot() != nullptr) tensor.Slot()->in_use = false;
  }

  template <class T>
  bool EnQue(const LocalTensor<T>& tensor) {
    waiting_[entered_++ % kRoom] = tensor.Slot();
    return true;
  }
  template <TPosition, TPosition, class T>
  bool EnQue(const LocalTensor<T>& tensor) {
    return EnQue(tensor);
  }

  template <class T>
  LocalTensor<T> DeQue() {
    if (!HasTensorInQue()) tilecheck_hang(tilecheck::device::Hang::kEmptyQueue);
    return TensorOf<T>(*waiting_[left_++ % kRoom]);
  }
  template <TPosition, TPosition, class T>
  LocalTensor<T> DeQue() {
    return DeQue<T>();
  }

  bool HasTensorInQue() const { return entered_ != left_; }
  int32_t GetTensorCountInQue() const { return entered_ - left_; }
  bool VacantInQue() const { return GetTensorCountInQue() < kDepth; }
  bool HasIdleBuffer() const {
    return std::any_of(slots_.first, slots_.first + slots_.count, [](const auto& slot) { return !slot.in_use; });
  }
  void FreeAllEvent() {}

 protected:
  /// As on a device, a tensor that enters a full queue takes the place of the oldest.
  static constexpr uint32_t kRoom = kDepth > 0 ? kDepth : 1;

  template <class T>
  static LocalTensor<T> TensorOf(tilecheck::device::BufferSlot& slot) {
    return {&slot, static_cast<uint32_t>(slot.address), slot.bytes};
  }

  tilecheck::device::SlotRange slots_;
  tilecheck::device::BufferSlot* waiting_[kRoom] = {};
  uint32_t next_ = 0;
  uint32_t entered_ = 0;
  uint32_t left_ = 0;
};

template <TPosition kPosition, int32_t kDepth, auto kMask = 0>
class TQue : public TQueBind<kPosition, kPosition, kDepth, kMask> {};

template <TPosition kPosition = TPosition::LCM>
class TBuf : public TQueBind<kPosition, kPosition, 0> {
 public:
  template <class T>
  LocalTensor<T> Get() {
    // Kernels often take a buffer that their plan does not allocate, and then never use it.
    return this->slots_.count == 0 ? LocalTensor<T>() : this->template TensorOf<T>(*this->slots_.first);
  }
  template <class T>
  LocalTensor<T> Get(uint32_t size) {
    return GetWithOffset<T>(size, 0);
  }
  template <class T>
  LocalTensor<T> GetWithOffset(uint32_t size, uint32_t offset_bytes) {
    LocalTensor<T> tensor = Get<uint8_t>()[offset_bytes].template ReinterpretCast<T>();
    tensor.SetSize(size);
    return tensor;
  }
  template <class T>
  LocalTensor<T> AllocTensor() {
    return Get<T>();
  }
};

template <TPosition kPosition, uint32_t kSlots = 4>
class TBufPool : public tilecheck::device::BufferSource {};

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

  void Init() {
    Reset();
    tilecheck::device::current_pipe = this;
  }
  void Destroy() {}

  /// The lowest id that is not taken.
  TEventID FetchEventID(HardEvent event) const { return __builtin_ctz(~taken_events_[static_cast<uint8_t>(event)]); }
  template <HardEvent kEvent>
  TEventID FetchEventID() const {
    return FetchEventID(kEvent);
  }
  template <HardEvent kEvent>
  TEventID AllocEventID() {
    const TEventID id = FetchEventID(kEvent);
    taken_events_[static_cast<uint8_t>(kEvent)] |= 1 << id;
    return id;
  }
  template <HardEvent kEvent>
  void ReleaseEventID(TEventID id) {
    taken_events_[static_cast<uint8_t>(kEvent)] &= ~(1 << id);
  }

 private:
  uint8_t taken_events_[256] = {};
};

}  // namespace AscendC

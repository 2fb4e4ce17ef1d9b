// The queues, which hand their buffers from one pipe to the next, and the buffers that have no queue.
#pragma once

#include "fakers/device/core/pipe.h"

namespace tilecheck::device {

/// The pipe that fills the buffers of a queue from `from` to `to`, and the one that uses them up. A queue between two
/// positions in the UB only passes data through, from one copy to another.
constexpr pipe_t ProducerOf(AscendC::TPosition from, AscendC::TPosition to) {
  if (MemoryAt(from) == Memory::kL0C) return PIPE_M;
  if (MemoryAt(from) == Memory::kL1) return PIPE_MTE1;
  return from != AscendC::TPosition::GM && to == AscendC::TPosition::GM ? PIPE_V : PIPE_MTE2;
}
constexpr pipe_t ConsumerOf(AscendC::TPosition from, AscendC::TPosition to) {
  if (MemoryAt(from) == Memory::kL0C) return PIPE_FIX;
  if (MemoryAt(from) == Memory::kL1) return PIPE_M;
  if (MemoryAt(to) == Memory::kL1) return PIPE_MTE1;
  return from == AscendC::TPosition::GM ? PIPE_V : PIPE_MTE3;
}

/// Where a queue at this position is filled from, and where it is emptied into. Its buffers lie at the position itself.
constexpr AscendC::TPosition SourceOfQueue(AscendC::TPosition position) {
  const Memory memory = MemoryAt(position);
  if (position == AscendC::TPosition::VECIN || memory == Memory::kL1) return AscendC::TPosition::GM;
  return memory == Memory::kUb || memory == Memory::kL0C ? position : AscendC::TPosition::A1;
}
constexpr AscendC::TPosition TargetOfQueue(AscendC::TPosition position) {
  return position == AscendC::TPosition::VECOUT || position == AscendC::TPosition::CO1 ? AscendC::TPosition::GM
                                                                                       : position;
}

}  // namespace tilecheck::device

namespace AscendC {

template <TPosition kFrom, TPosition kTo, int32_t kDepth, auto kMask = 0>
class TQueBind {
 public:
  static constexpr pipe_t kProducer = tilecheck::device::ProducerOf(kFrom, kTo);
  static constexpr pipe_t kConsumer = tilecheck::device::ConsumerOf(kFrom, kTo);
  static constexpr tilecheck::device::Memory kMemory =
      tilecheck::device::MemoryAt(tilecheck::device::MemoryAt(kTo) == tilecheck::device::Memory::kGlobal ? kFrom : kTo);
  static constexpr HardEvent kFreeEvent = EventBetween(kConsumer, kProducer);

  template <class T>
  LocalTensor<T> AllocTensor() {
    for (uint32_t tried = 0; tried < slots_.count; ++tried) {
      tilecheck::device::BufferSlot& slot = slots_.first[next_];
      next_ = next_ + 1 == slots_.count ? 0 : next_ + 1;
      if (slot.in_use) continue;
      slot.in_use = true;
      tilecheck::device::TakeOver(slot, slot.free_event, kConsumer, kProducer);
      return TensorOf<T>(slot);
    }
    tilecheck_hang(tilecheck::device::Hang::kNoFreeBuffer);
  }

  template <class T>
  void FreeTensor(const LocalTensor<T>& tensor) {
    tilecheck::device::BufferSlot* slot = tensor.Slot();
    if (slot == nullptr) return;
    slot->in_use = false;
    slot->free_pipes = static_cast<uint8_t>(kFreeEvent);
    tilecheck::device::HandOver(*slot, slot->free_event, kConsumer, kProducer);
  }

  template <class T>
  bool EnQue(const LocalTensor<T>& tensor) {
    return EnQue<kFrom, kTo>(tensor);
  }
  template <TPosition kUserFrom, TPosition kUserTo, class T>
  bool EnQue(const LocalTensor<T>& tensor) {
    using namespace tilecheck::device;
    BufferSlot& slot = *tensor.Slot();
    waiting_[entered_++ % kRoom] = &slot;
    tilecheck_enqueue(&slot);
    HandOver(slot, slot.entry_event, ProducerOf(kUserFrom, kUserTo), ConsumerOf(kUserFrom, kUserTo));
    return true;
  }

  template <class T>
  LocalTensor<T> DeQue() {
    return DeQue<kFrom, kTo, T>();
  }
  template <TPosition kUserFrom, TPosition kUserTo, class T>
  LocalTensor<T> DeQue() {
    using namespace tilecheck::device;
    if (waiting_[left_ % kRoom] == nullptr) tilecheck_hang(Hang::kEmptyQueue);
    BufferSlot& slot = *waiting_[left_ % kRoom];
    GetTensorCountInQue() > 0 ? tilecheck_dequeue(&slot) : tilecheck_dequeue_again();
    ++left_;
    TakeOver(slot, slot.entry_event, ProducerOf(kUserFrom, kUserTo), ConsumerOf(kUserFrom, kUserTo));
    return TensorOf<T>(slot);
  }

  bool HasTensorInQue() const { return entered_ != left_; }
  int32_t GetTensorCountInQue() const { return entered_ - left_; }
  bool VacantInQue() const { return GetTensorCountInQue() < kDepth; }
  bool HasIdleBuffer() const {
    return std::any_of(slots_.first, slots_.first + slots_.count, [](const auto& slot) { return !slot.in_use; });
  }
  void FreeAllEvent() {
    for (uint32_t i = 0; i < slots_.count; ++i) tilecheck::device::TakeOverFree(slots_.first[i]);
  }

 protected:
  /// As on a device, a tensor that enters a full queue takes the place of the oldest.
  static constexpr uint32_t kRoom = kDepth > 0 ? kDepth : 1;

  template <class T>
  static LocalTensor<T> TensorOf(tilecheck::device::BufferSlot& slot) {
    return {&slot, kMemory, static_cast<uint32_t>(slot.address), slot.bytes};
  }

  tilecheck::device::SlotRange slots_;
  tilecheck::device::BufferSlot* waiting_[kRoom] = {};
  uint32_t next_ = 0;
  uint32_t entered_ = 0;
  uint32_t left_ = 0;
};

template <TPosition kPosition, int32_t kDepth, auto kMask = 0>
class TQue : public TQueBind<tilecheck::device::SourceOfQueue(kPosition), tilecheck::device::TargetOfQueue(kPosition),
                             kDepth, kMask> {};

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

  // It has the calls of a queue, but they make no pipe wait.
  template <class T>
  LocalTensor<T> AllocTensor() {
    return Get<T>();
  }
  template <class T>
  LocalTensor<T> DeQue() {
    return Get<T>();
  }
  template <class T>
  void EnQue(const LocalTensor<T>&) {}
  template <class T>
  void FreeTensor(const LocalTensor<T>&) {}
};

}  // namespace AscendC

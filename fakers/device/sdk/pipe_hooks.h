// Reads the SDK's own pipe and queues, and tells the model of their buffers. The lowering step makes the SDK call these
// (tools/build/lowering/sdk_hooks.cc). Kernels are compiled without access control, so the members are in reach.
#pragma once

#include "fakers/device/common/copies.h"

namespace tilecheck::device {

/// The buffers that the pipe gave to one queue.
struct QueueBuffers {
  const void* queue;
  const AscendC::TBufType* first;
  uint32_t count;
};

struct PipeState {
  static constexpr uint32_t kMaxQueues = 64;

  uint32_t buffers_before;
  uint32_t ub_end_before;
  uint32_t queue_count;
  QueueBuffers queues[kMaxQueues];

  const QueueBuffers* Find(const void* queue) const {
    for (uint32_t i = queue_count; i-- > 0;) {
      if (queues[i].queue == queue) return &queues[i];
    }
    return nullptr;
  }
};

inline PipeState pipe_state;

inline uint32_t EndOf(const AscendC::TPipe* pipe, AscendC::Hardware memory) {
  return pipe->g_tpipeImpl.bufPool_[static_cast<int>(memory)].maxAddr;
}

/// All queues start with the same counters, whatever their position and depth.
using AnyQueue = AscendC::TQue<AscendC::TPosition::VECIN, 1>;

template <class T>
constexpr bool kIsWholeBytes = std::is_arithmetic_v<T> || std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;

inline void ReportAllocation(const AscendC::TPipe* pipe, const void* owner, bool is_scratch) {
  using AscendC::Hardware;
  if (EndOf(pipe, Hardware::L1) != 0 || EndOf(pipe, Hardware::L0C) != 0) tilecheck_uses_cube();
  const AscendC::TBufType* added = pipe->g_tpipeImpl.buf_ + pipe_state.buffers_before;
  const uint32_t count = pipe->g_tpipeImpl.curBufSize_ - pipe_state.buffers_before;
  // It does not grow when the kernel chooses the addresses itself, and such buffers may overlap on purpose.
  const uint32_t grown = EndOf(pipe, Hardware::UB) - pipe_state.ub_end_before;
  if (count == 0) return tilecheck_allocate(pipe_state.ub_end_before, grown, is_scratch);
  for (uint32_t i = 0; i < count && grown != 0; ++i) tilecheck_allocate(added[i].address, added[i].dataLen, is_scratch);
  if (pipe_state.queue_count < PipeState::kMaxQueues)
    pipe_state.queues[pipe_state.queue_count++] = {owner, added, count};
}

}  // namespace tilecheck::device

#define TILECHECK_HOOK extern "C" __attribute__((used)) inline void

TILECHECK_HOOK tilecheck_before_allocation(const AscendC::TPipe* pipe) {
  using namespace tilecheck::device;
  pipe_state.buffers_before = pipe->g_tpipeImpl.curBufSize_;
  pipe_state.ub_end_before = EndOf(pipe, AscendC::Hardware::UB);
}

TILECHECK_HOOK tilecheck_after_allocation(const AscendC::TPipe* pipe, const void* owner) {
  tilecheck::device::ReportAllocation(pipe, owner, false);
}

TILECHECK_HOOK tilecheck_after_scratch_allocation(const AscendC::TPipe* pipe, const void* owner) {
  tilecheck::device::ReportAllocation(pipe, owner, true);
}

TILECHECK_HOOK tilecheck_before_pipe_reset() {
  tilecheck::device::pipe_state.queue_count = 0;
  tilecheck_release_buffers();
}

/// The SDK would search for a free buffer for ever.
TILECHECK_HOOK tilecheck_before_queue_alloc(const void* queue) {
  using namespace tilecheck::device;
  const QueueBuffers* buffers = pipe_state.Find(queue);
  if (buffers == nullptr) return;
  for (uint32_t i = 0; i < buffers->count; ++i) {
    if (buffers->first[i].state == AscendC::TBufState::FREE) return;
  }
  tilecheck_hang(Hang::kNoFreeBuffer);
}

TILECHECK_HOOK tilecheck_before_dequeue(const tilecheck::device::AnyQueue* queue) {
  using namespace tilecheck::device;
  if (queue->usedCount == 0 && pipe_state.Find(queue) != nullptr) tilecheck_hang(Hang::kEmptyQueue);
}

/// A null pointer would otherwise be taken for the start of the UB.
TILECHECK_HOOK tilecheck_before_global_scalar(const AscendC::GlobalTensor<uint8_t>* tensor) {
  if (tensor->address_ == nullptr) tilecheck_expect_global(0);
}

// The SDK rounds the count of a DataCopy down before any instruction sees it. Clang prefers an overload that has
// `enable_if` to an equal one without, so these two see the count first.
namespace AscendC {

template <class T, class = std::enable_if_t<tilecheck::device::kIsWholeBytes<T>>>
inline void DataCopy(const LocalTensor<T>& to, const GlobalTensor<T>& from, const uint32_t count)
    __attribute__((enable_if(true, ""))) {
  const uint16_t blocks = tilecheck::device::WholeBlocksOf((uint64_t)from.GetPhyAddr(), count * sizeof(T), false);
  DataCopy(to, from, DataCopyParams(1, blocks, 0, 0));
}

template <class T, class = std::enable_if_t<tilecheck::device::kIsWholeBytes<T>>>
inline void DataCopy(const GlobalTensor<T>& to, const LocalTensor<T>& from, const uint32_t count)
    __attribute__((enable_if(true, ""))) {
  const uint16_t blocks = tilecheck::device::WholeBlocksOf((uint64_t)to.GetPhyAddr(), count * sizeof(T), true);
  DataCopy(to, from, DataCopyParams(1, blocks, 0, 0));
}

}  // namespace AscendC

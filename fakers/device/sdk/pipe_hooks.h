// Reads the SDK's own pipe and queues, and tells the model of their buffers. The lowering step makes the SDK call these
// (tools/build/lowering/sdk_hooks.cc). Kernels are compiled without access control, so the members are in reach.
#pragma once

#include "fakers/device/common/cube.h"

namespace tilecheck::device {

/// The buffers that the pipe gave to one queue.
struct QueueBuffers {
  const void* queue;
  const AscendC::TBufType* first;
  uint32_t count;
  bool has_had_entry;
  bool has_run_dry;  ///< More has been taken out than was put in. Its count means nothing from then on.
};

struct PipeState {
  /// Each has a buffer at least, so there are no more than a pipe has room for.
  static constexpr uint32_t kMaxQueues = std::extent_v<decltype(std::declval<AscendC::TPipe>().g_tpipeImpl.buf_)>;

  uint32_t buffers_before;
  uint32_t ends_before[static_cast<int>(AscendC::Hardware::MAX)];
  bool dequeues_again;
  uint32_t queue_count;
  QueueBuffers queues[kMaxQueues];

  QueueBuffers* Find(const void* queue) {
    for (uint32_t i = queue_count; i-- > 0;) {
      if (queues[i].queue == queue) return &queues[i];
    }
    return nullptr;
  }
};

inline PipeState pipe_state;

struct PoolOfMemory {
  AscendC::Hardware name;
  Memory memory;
};

constexpr PoolOfMemory kPools[] = {{AscendC::Hardware::UB, Memory::kUb},
                                   {AscendC::Hardware::L1, Memory::kL1},
                                   {AscendC::Hardware::L0A, Memory::kL0A},
                                   {AscendC::Hardware::L0B, Memory::kL0B},
                                   {AscendC::Hardware::L0C, Memory::kL0C}};

inline uint32_t EndOf(const AscendC::TPipe* pipe, AscendC::Hardware memory) {
  return pipe->g_tpipeImpl.bufPool_[static_cast<int>(memory)].maxAddr;
}

/// All queues start with the same counters, whatever their position and depth.
using AnyQueue = AscendC::TQue<AscendC::TPosition::VECIN, 1>;

/// The lowering step finds these functions by their names. This does not compile over an SDK that lacks one.
using HookedFunctions = decltype(std::declval<AscendC::TPipe>().ResetPool(), std::declval<AnyQueue>().AllocBuffer(),
                                 std::declval<AnyQueue>().EnQue(std::declval<AnyQueue>().DeQue()));

template <class T>
constexpr bool kIsWholeBytes = std::is_arithmetic_v<T> || std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;

inline void ReportAllocation(const AscendC::TPipe* pipe, const void* owner, bool is_scratch) {
  const AscendC::TBufType* added = pipe->g_tpipeImpl.buf_ + pipe_state.buffers_before;
  const uint32_t count = pipe->g_tpipeImpl.curBufSize_ - pipe_state.buffers_before;
  CheckLimit("number of buffers of a pipe", pipe->g_tpipeImpl.curBufSize_, PipeState::kMaxQueues);
  if (pipe->g_tpipeImpl.curBufSize_ > PipeState::kMaxQueues) tilecheck_trap();
  // No pool grows when the kernel chooses the addresses itself, and such buffers may overlap on purpose.
  for (const PoolOfMemory& pool : kPools) {
    const uint32_t end_before = pipe_state.ends_before[static_cast<int>(pool.name)];
    const uint32_t grown = EndOf(pipe, pool.name) - end_before;
    if (grown == 0) continue;
    if (count == 0) Allocate(pool.memory, end_before, grown, is_scratch);
    for (uint32_t i = 0; i < count; ++i) Allocate(pool.memory, added[i].address, added[i].dataLen, is_scratch);
  }
  if (count == 0) return;
  if (pipe_state.queue_count == PipeState::kMaxQueues) tilecheck_unmodelled("the queues of several pipes at once");
  pipe_state.queues[pipe_state.queue_count++] = {owner, added, count, false, false};
}

}  // namespace tilecheck::device

#define TILECHECK_HOOK extern "C" __attribute__((used)) inline void

TILECHECK_HOOK tilecheck_before_allocation(const AscendC::TPipe* pipe) {
  using namespace tilecheck::device;
  pipe_state.buffers_before = pipe->g_tpipeImpl.curBufSize_;
  for (const PoolOfMemory& pool : kPools) pipe_state.ends_before[static_cast<int>(pool.name)] = EndOf(pipe, pool.name);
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
  QueueBuffers* buffers = pipe_state.Find(queue);
  if (buffers != nullptr && queue->usedCount == 0) buffers->has_run_dry = true;
  pipe_state.dequeues_again = buffers != nullptr && buffers->has_run_dry;
  if (pipe_state.dequeues_again && !buffers->has_had_entry) tilecheck_hang(Hang::kEmptyQueue);
}

TILECHECK_HOOK tilecheck_before_enqueue(const void* queue, const void* handle) {
  if (tilecheck::device::QueueBuffers* buffers = tilecheck::device::pipe_state.Find(queue))
    buffers->has_had_entry = true;
  tilecheck_enqueue(handle);
}
TILECHECK_HOOK tilecheck_after_dequeue(const void* handle) {
  tilecheck::device::pipe_state.dequeues_again ? tilecheck_dequeue_again() : tilecheck_dequeue(handle);
}

/// The library asks for the part of the UB that no buffer has. On the 950 it often asks and then works in registers,
/// and if the buffers leave nothing, it gets the bytes above them that are kept for it anyway.
TILECHECK_HOOK tilecheck_before_library_scratch() {
  if (__NPU_ARCH__ == 3510) return tilecheck_locate_library_scratch();
  tilecheck_needs_free_ub("a function of the library", tilecheck::device::kBlockBytes);
}

// The library's signals between cores poll flags in global memory, where the model keeps no values.

TILECHECK_HOOK tilecheck_instead_of_soft_barrier(const void* flags, const void* copy, int32_t cores) {
  using namespace tilecheck::device;
  PassFlagsThrough(AddressIn(copy), cores != 0 ? cores : CountOfKind());
  tilecheck_soft_barrier(AddressIn(flags), cores);
}

TILECHECK_HOOK tilecheck_instead_of_post(const AscendC::GlobalTensor<uint8_t>* flags, const void*, int32_t core,
                                         int32_t event) {
  tilecheck_post(tilecheck::device::AddressIn(flags->address_), core, event);
}

TILECHECK_HOOK tilecheck_instead_of_await_post(const AscendC::GlobalTensor<uint8_t>* flags, const void*, int32_t core,
                                               int32_t event) {
  tilecheck_await_post(tilecheck::device::AddressIn(flags->address_), core, event);
}

TILECHECK_HOOK tilecheck_before_hccl_context() {
  tilecheck_not_covered("goes on through HCCL, and the other ranks are not modelled");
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

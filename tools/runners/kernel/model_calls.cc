// The calls of fakers/device/machine/calls.h and cube_calls.h, each of which goes to a unit of the core that is
// running.
#include <algorithm>
#include <cstring>

#include "tools/runners/kernel/running_kernel.h"

namespace tilecheck::device {
namespace {

// The running core, for as long as one call lasts. Its constructor must be inlined, so that the frame is that of the
// function which the kernel called.
class ModelCall {
 public:
  [[gnu::always_inline]] ModelCall() : core(running_kernel.EnterModel(__builtin_frame_address(0))) {}
  ModelCall(const ModelCall&) = delete;
  ModelCall& operator=(const ModelCall&) = delete;
  ~ModelCall() { running_kernel.LeaveModel(); }

  // For any call but those of the register unit, whose runs must be in the stream before it.
  Core* operator->() {
    core.registers.Flush();
    return &core;
  }

  void* Load(void* address, uint64_t bytes, ValueUse use, uint32_t flow) {
    const auto number = reinterpret_cast<uint64_t>(address);
    if (!running_kernel.IsKernelsOwn(number)) return (*this)->scalar.Load(number, bytes, use, flow);
    core.scalar.LoadOwn();
    return address;
  }

  void* Store(void* address, uint64_t bytes, ValueOrigin origin, uint32_t flow, uint64_t bits) {
    const auto number = reinterpret_cast<uint64_t>(address);
    if (!running_kernel.IsKernelsOwn(number)) return (*this)->scalar.Store(number, bytes, origin, flow, bits);
    if (origin == ValueOrigin::kLoadedInteger || origin == ValueOrigin::kMovedInteger)
      core.scalar.KeepLoadedInteger(flow);
    return address;
  }

  // Calls `visit` with the offset and the size of each piece of a block of memory that one scalar access can take.
  template <class Visit>
  void ForEachPiece(uint64_t bytes, const Visit& visit) {
    for (uint64_t offset = 0; offset < bytes; offset += ScalarUnit::kMaxBytes) {
      core.stream.journal.Charge();
      visit(offset, std::min(bytes - offset, ScalarUnit::kMaxBytes));
    }
  }

  Core& core;
};

}  // namespace

extern "C" {

uint32_t tilecheck_allocate(uint64_t address, uint64_t bytes, bool is_scratch) {
  return ModelCall()->Allocate(address, bytes, is_scratch);
}
void tilecheck_release_buffers() { ModelCall()->ReleaseBuffers(); }
void tilecheck_enqueue(const void* handle) { ModelCall()->Enqueue(handle); }
void tilecheck_dequeue(const void* handle) { ModelCall()->Dequeue(handle); }
void tilecheck_dequeue_again() { ModelCall()->DequeueAgain(); }
void tilecheck_needs_free_ub(const char* function, uint64_t bytes) {
  ModelCall()->stream.bounds.NeedFreeUb(function, bytes);
}
void tilecheck_locate_library_scratch() { ModelCall()->stream.bounds.AdmitLibraryScratch(); }
void tilecheck_select_scratch() { ModelCall()->vector.UseSelectScratch(); }

void tilecheck_copy(const Copy* copy) { ModelCall()->copies.Transfer(*copy); }
void tilecheck_copy_drops(uint64_t global, uint64_t bytes, bool to_global) {
  ModelCall()->copies.DropTail(global, bytes, to_global);
}
void tilecheck_fill_global(uint64_t global, uint64_t bytes, uint64_t constant, uint32_t real_bytes) {
  ModelCall()->copies.FillGlobal(global, bytes, constant, real_bytes);
}
void tilecheck_set_atomic(bool atomic) { ModelCall()->copies.SetAtomic(atomic); }
void tilecheck_set_padding() { ModelCall()->copies.SetPadding(); }

uint64_t tilecheck_scalar(uint64_t bits) { return bits; }
void tilecheck_vector(const VectorCall* call) { ModelCall()->vector.Execute(*call); }
void tilecheck_set_mask(uint64_t high, uint64_t low) { ModelCall()->vector.SetMask(high, low); }
uint64_t tilecheck_control() { return ModelCall()->vector.Control(); }
void tilecheck_set_control(uint64_t bits) { ModelCall()->vector.SetControl(bits); }
void tilecheck_set_compare_mask(uint64_t address) { ModelCall()->vector.SetCompareMask(address); }
void tilecheck_copy_within_ub(const LocalRows* to, const LocalRows* from) { ModelCall()->vector.CopyRows(*to, *from); }
void tilecheck_rearrange(const LocalRows* to, const LocalRows* from) { ModelCall()->vector.Rearrange(to, from); }
void tilecheck_transpose(const uint64_t* to, const uint64_t* from, uint64_t repeats, uint64_t to_stride,
                         uint64_t from_stride) {
  ModelCall()->vector.Transpose(to, from, repeats, to_stride, from_stride);
}

void tilecheck_scatter(uint64_t address) {
  const ModelCall call;
  call.core.registers.Scatter(address, running_kernel.Caller());
}
Lanes tilecheck_load_register(uint64_t address, RegisterForm form) {
  const ModelCall call;
  return call.core.registers.Load(address, form, running_kernel.Caller());
}
void tilecheck_store_register(uint64_t address, uint64_t bytes, RegisterForm form, Lanes lanes) {
  const ModelCall call;
  call.core.registers.Store(address, bytes, form, lanes, running_kernel.Caller());
}

void tilecheck_cube_allocate(Memory memory, uint64_t address, uint64_t bytes, bool is_scratch) {
  ModelCall()->cube.Allocate(memory, address, bytes, is_scratch);
}
void tilecheck_cube_move(const CubeRows* to, const CubeRows* from, bool row_by_row) {
  ModelCall()->cube.Move(to, *from, row_by_row);
}
void tilecheck_cube_fill(const CubeRows* to, uint64_t constant) { ModelCall()->cube.Fill(*to, constant); }
void tilecheck_cube_copy_to_nz(const NzCopy* copy) { ModelCall()->cube.CopyToNz(*copy); }
void tilecheck_cube_img2col(const Img2col* load) { ModelCall()->cube.LoadWindows(*load); }
void tilecheck_cube_multiply(const Multiplication* multiplication) { ModelCall()->cube.Multiply(*multiplication); }
void tilecheck_cube_fixpipe(const FixpipeCopy* copy) { ModelCall()->cube.Fixpipe(*copy); }
void tilecheck_cube_hand_over(Pipe from, Pipe to) { ModelCall()->stream.order.HandOver(from, to); }

void tilecheck_run_threads(uint64_t count) { ModelCall()->scalar.RunThreads(count); }
void tilecheck_thread_barrier() { ModelCall()->scalar.ThreadBarrier(); }
void tilecheck_atomic_update(uint64_t address, uint64_t bytes) { ModelCall()->scalar.AtomicUpdate(address, bytes); }
void tilecheck_expect_global(uint64_t address) {
  Access unused;
  if (!IsKernelConstant(address)) ModelCall()->stream.SetGlobal(unused, address, 0);
}
void tilecheck_expect_in_buffer(uint32_t buffer) { ModelCall()->scalar.ExpectInBuffer(buffer); }
void tilecheck_bypass_cache() { ModelCall()->scalar.BypassCache(); }

void tilecheck_set_event(Pipe from, Pipe to, int32_t id) { ModelCall()->stream.order.SetEvent(from, to, id); }
void tilecheck_wait_event(Pipe from, Pipe to, int32_t id) { ModelCall()->stream.order.WaitEvent(from, to, id); }
void tilecheck_pipe_barrier(Pipe pipe) { ModelCall()->PipeBarrier(pipe); }
void tilecheck_take_lock(Pipe pipe, uint32_t id, bool waits) { ModelCall()->stream.order.TakeLock(pipe, id, waits); }
void tilecheck_release_lock(Pipe pipe, uint32_t id) { ModelCall()->stream.order.ReleaseLock(pipe, id); }

void tilecheck_set_core_flag(FlagScope scope, uint32_t flag) { ModelCall()->SetFlag(scope, flag); }
void tilecheck_wait_core_flag(FlagScope scope, uint32_t flag, Pipe pipe) { ModelCall()->WaitFlag(scope, flag, pipe); }
void tilecheck_soft_barrier(uint64_t flags, uint32_t cores) { ModelCall()->SoftBarrier(flags, cores); }
void tilecheck_post(uint64_t flags, uint32_t core, uint32_t event) { ModelCall()->Post(flags, core, event); }
void tilecheck_await_post(uint64_t flags, uint32_t core, uint32_t event) { ModelCall()->AwaitPost(flags, core, event); }

void tilecheck_over_limit(const char* what, uint64_t value, uint64_t most) {
  ModelCall()->stream.OverLimit(what, value, most);
}
void tilecheck_not_on_this_chip(const char* call) { ModelCall()->NotOnThisChip(call); }
void tilecheck_unmodelled(const char* what) {
  ModelCall()->stream.journal.Lose("it uses {}, which is not modelled", what);
}
void tilecheck_hang(Hang why) { ModelCall()->StopHung(why); }
void tilecheck_trap() { ModelCall()->stream.Crash("trap", "stops itself with a trap or a failed assertion"); }
void tilecheck_not_covered(const char* what) { ModelCall()->stream.journal.StopNotCovered(what); }

void* tilecheck_load(void* address, uint64_t bytes, ValueUse use, uint32_t flow) {
  return ModelCall().Load(address, bytes, use, flow);
}

void* tilecheck_store(void* address, uint64_t bytes, ValueOrigin origin, uint32_t flow, uint64_t bits) {
  return ModelCall().Store(address, bytes, origin, flow, bits);
}

void tilecheck_move(void* to, void* from, uint64_t bytes) {
  ModelCall call;
  const bool from_own = running_kernel.IsKernelsOwn(reinterpret_cast<uint64_t>(from));
  const bool to_own = running_kernel.IsKernelsOwn(reinterpret_cast<uint64_t>(to));
  // What is copied into the kernel's own variables can no longer be followed, so it is taken to steer.
  const ValueUse use = to_own ? ValueUse::kSteers : ValueUse::kData;
  const ValueOrigin origin = from_own || to_own ? ValueOrigin::kComputed : ValueOrigin::kMovedInteger;
  call.ForEachPiece(bytes, [&](uint64_t offset, uint64_t size) {
    const void* source = call.Load(static_cast<uint8_t*>(from) + offset, size, use, 0);
    std::memmove(call.Store(static_cast<uint8_t*>(to) + offset, size, origin, 0, 0), source, size);
  });
}

void tilecheck_fill(void* to, uint64_t byte, uint64_t bytes) {
  ModelCall call;
  call.ForEachPiece(bytes, [&](uint64_t offset, uint64_t size) {
    void* target = call.Store(static_cast<uint8_t*>(to) + offset, size, ValueOrigin::kComputed, 0, byte);
    std::memset(target, static_cast<int>(byte), size);
  });
}

uint64_t tilecheck_check_divisor(uint64_t is_zero) { return is_zero != 0 ? ModelCall()->scalar.DivideByZero() : 0; }

void tilecheck_check_progress(uint64_t unchanged) {
  if (unchanged == 0) return;
  ModelCall call;
  // What another core writes can end a loop that polls for it.
  if (const auto& messages = call->stream.device.messages; messages && messages->IsPolling()) return;
  call->stream.StopAtFault(FindingKind::kKernelHang, "no progress", "is in a loop whose turns change nothing",
                           call->stream.journal.Site());
}

}  // extern "C"

}  // namespace tilecheck::device

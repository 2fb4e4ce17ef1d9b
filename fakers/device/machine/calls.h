// The calls through which a compiled kernel tells the device model what it does. Both front ends, the built-in
// AscendC core and the layer under the SDK, end in these. Kernels include this file, so it is C++17.
#pragma once

#include <cstdint>

namespace tilecheck::device {

/// The unit in which the Unified Buffer (UB) is allocated, copied and computed on.
constexpr uint64_t kBlockBytes = 32;
/// How far the user's part of the workspace lies from the start of its allocation.
constexpr uint64_t kSystemWorkspaceBytes = uint64_t{16} << 20;
/// Stands for a buffer where the front end knows only an address.
constexpr uint64_t kNoBuffer = ~uint64_t{0};
/// Added to the address of a string that names a source of values, it gives an address whose contents the model does
/// not know. Loading from it is how a front end produces an unknown value: if nothing uses the value the compiler
/// removes the load, and otherwise the model learns of it.
constexpr uint64_t kUnknownValueTag = uint64_t{1} << 58;

/// One level of a copy's loop nest. Strides run from start to start, in bytes.
struct CopyLoop {
  uint64_t count;
  int64_t global_stride;
  int64_t local_stride;
};

constexpr uint32_t kMaxCopyLoops = 5;

/// A copy between global memory and the UB: one row, repeated by a nest of loops.
struct Copy {
  bool to_global;
  uint64_t global;
  uint64_t local;
  uint64_t row_bytes;
  uint64_t local_row_bytes;  ///< What a row takes in the UB, with its padding.
  uint64_t left_padding;     ///< How many of those bytes come before the data.
  uint64_t buffer;           ///< The start of the buffer that `local` is meant to lie in, or kNoBuffer.
  bool block_aligned;        ///< Whether the instruction needs `local` to be a multiple of kBlockBytes.
  uint32_t loop_count;
  CopyLoop loops[kMaxCopyLoops];  ///< Innermost first.
};

/// Flags of an access to the UB.
enum AccessFlags : uint32_t {
  kRead = 0,
  kWrite = 1,
  kBlockAligned = 2,  ///< The hardware takes only an address that is a multiple of kBlockBytes.
};

/// What becomes of a scalar that is loaded, as the lowering step works out from the kernel's code.
enum class ValueUse : uint32_t {
  kData,    ///< It is only computed with, or stored.
  kSteers,  ///< It reaches a branch, an address or a size.
};

/// Where a scalar that is stored comes from.
enum class ValueOrigin : uint32_t { kComputed, kLoadedInteger, kLoadedFloat };

/// Flow 0 is that of the loads whose value is never stored.
constexpr uint32_t kFlowCount = 256;

enum class Hang : uint32_t { kNoFreeBuffer, kEmptyQueue };

/// The core that is running.
struct CoreInfo {
  uint64_t index;
  uint64_t count;
  uint64_t ub_bytes;
};

}  // namespace tilecheck::device

extern "C" {

extern tilecheck::device::CoreInfo tilecheck_core;

/// A scratch buffer is a TBuf, as opposed to one of a queue.
void tilecheck_allocate(uint64_t address, uint64_t bytes, bool is_scratch);
void tilecheck_release_buffers();

void tilecheck_copy(const tilecheck::device::Copy* copy);
/// A copy was given a length that is no whole number of blocks, so it leaves out these last bytes of global memory.
void tilecheck_copy_drops(uint64_t global, uint64_t bytes, bool to_global);
/// A vector instruction touches these bytes of the UB. What it writes is unknown from then on.
void tilecheck_touch(uint64_t address, uint64_t bytes, uint32_t flags, uint64_t buffer);
/// A vector instruction writes at places that depend on values, somewhere from `address` to the end of its buffer.
void tilecheck_scatter(uint64_t address);
/// Reports a length or a count that does not fit its field of an instruction. Call it only if `value > most`.
void tilecheck_over_limit(const char* what, uint64_t value, uint64_t most);
/// Whether later writes to global memory are atomic.
void tilecheck_set_atomic(bool atomic);
/// One atomic read-modify-write, in either memory.
void tilecheck_atomic_update(uint64_t address, uint64_t bytes);
/// Checks that an address which must be in global memory is not null.
void tilecheck_expect_global(uint64_t address);

/// The two halves of a barrier over all cores.
void tilecheck_barrier_arrive();
void tilecheck_barrier_wait();
/// An event between two pipes of one core. `event` is below 4096.
void tilecheck_set_event(uint32_t event);
void tilecheck_wait_event(uint32_t event);
/// SIMT threads met at a barrier. They run in turn here, so the UB no longer holds what it would on a device.
void tilecheck_thread_barrier();

/// The run goes on, but is inexact. `what` names an instruction whose effect on memory is not modelled.
void tilecheck_unmodelled(const char* what);
[[noreturn]] void tilecheck_hang(tilecheck::device::Hang why);
[[noreturn]] void tilecheck_trap();
[[noreturn]] void tilecheck_uses_cube();

// The lowering step puts these around the kernel's own scalar code.

/// Both return the host address at which to carry the access out. A store has the `flow` of the loads that its value
/// may be computed from, which is a number below kFlowCount.
void* tilecheck_load(void* address, uint64_t bytes, tilecheck::device::ValueUse use, uint32_t flow);
void* tilecheck_store(void* address, uint64_t bytes, tilecheck::device::ValueOrigin origin, uint32_t flow);
void tilecheck_move(void* to, void* from, uint64_t bytes);
void tilecheck_fill(void* to, uint64_t byte, uint64_t bytes);
/// Does not return if `is_zero`.
void tilecheck_check_divisor(uint64_t is_zero);
}

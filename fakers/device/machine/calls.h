// The calls through which a compiled kernel tells the device model what it does. Both front ends, the built-in
// AscendC core and the layer under the SDK, end in these. They pass the hardware's fields as they are, and the model
// alone knows what those mean. Kernels include this file, so it is C++17.
#pragma once

#include <cstdint>

namespace tilecheck::device {

/// The unit in which the Unified Buffer (UB) is allocated, copied and computed on.
constexpr uint64_t kBlockBytes = 32;
/// What one repeat of a vector instruction covers, and what one of the 950's registers holds.
constexpr uint32_t kRegisterBytes = 256;

/// How far the user's part of the workspace lies from the start of its allocation.
constexpr uint64_t SystemWorkspaceBytes(uint64_t npu_arch) { return uint64_t{npu_arch == 2002 ? 2U : 16U} << 20; }

/// The bit of the control register that is set in counter mode.
constexpr uint64_t kCounterMode = uint64_t{1} << 56;

/// Stands for a buffer where the front end knows only an address.
constexpr uint32_t kNoBuffer = ~uint32_t{0};

/// Added to the address of a string that names a source of values, it gives an address whose contents the model does
/// not know. Loading from it is how a front end produces an unknown value: if nothing uses the value the compiler
/// removes the load, and otherwise the model learns of it. With no string, it is the vector unit's accumulator.
constexpr uint64_t kUnknownValueTag = uint64_t{1} << 58;

/// The queues of one core, which carry out their instructions side by side. kAll is only for barriers.
enum class Pipe : uint8_t { kScalar, kVector, kMatrix, kMte1, kMte2, kMte3, kAll, kFix };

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
  bool block_aligned;    ///< Whether the instruction needs `local` to be a multiple of kBlockBytes.
  bool pads_with_value;  ///< Whether the kernel has chosen what the padding holds.
  uint32_t buffer;       ///< The one that `local` is meant to lie in, or kNoBuffer.
  uint64_t global;
  uint64_t local;
  uint64_t row_bytes;
  uint64_t local_row_bytes;  ///< What a row takes in the UB, with its padding.
  uint64_t left_padding;     ///< How many of those bytes come before the data.
  uint32_t loop_count;
  CopyLoop loops[kMaxCopyLoops];  ///< Innermost first.
};

/// What a vector instruction of the repeating kind makes of its sources.
enum class VectorOperation : uint8_t {
  kMap,            ///< Each lane of the result comes from the same lane of every source.
  kAccumulate,     ///< As kMap, and from what the destination held.
  kBlend,          ///< As kMap, but either source can decide a lane alone, as in a selection or a bitwise `and`.
  kCompare,        ///< As kMap, with one bit for each lane.
  kFill,           ///< Each lane gets `constant`.
  kCopy,           ///< As kMap, but in counter mode it still repeats, and the mask counts the lanes of each repeat.
  kReduceGroups,   ///< Every `group` lanes give one element.
  kReduceRepeats,  ///< Each repeat gives `group` elements.
  kReduceAll,      ///< All repeats together give `group` elements. With no destination, they go to the accumulator.
  kSpread,         ///< Each repeat spreads eight elements over a block each, whatever the mask.
  kGather,         ///< The lanes come from places that depend on values.
};

/// Within a repeat an operand's blocks lie `block_stride` apart, and the repeats lie `repeat_stride` apart. Both count
/// blocks, except for the destination of a reduction, whose stride counts the results of one repeat.
struct VectorOperand {
  uint64_t address = 0;
  uint32_t buffer = kNoBuffer;
  uint32_t element_bits = 0;  ///< 0 if the instruction has no such operand.
  uint32_t block_stride = 1;
  uint32_t repeat_stride = 8;
};

/// As the address of a selection's choices: the kernel has given it to tilecheck_set_compare_mask.
constexpr uint64_t kInCompareMask = ~uint64_t{0};

struct VectorCall {
  VectorOperation operation = VectorOperation::kMap;
  /// If set, `count` is a number of elements that lie end to end. Otherwise it is a number of repeats, the mask
  /// register says which lanes are active, and in counter mode that register holds the number of elements.
  bool counts_elements = false;
  uint32_t group = 1;
  uint64_t count = 0;
  uint64_t constant = 0;  ///< From tilecheck_scalar.
  VectorOperand to{};
  VectorOperand from[2]{};
  VectorOperand choices{};        ///< Of a selection: a bit for each lane, end to end.
  bool constant_is_real = false;  ///< From tilecheck_is_real.
};

/// Rows of bytes in the UB.
struct LocalRows {
  uint64_t address = 0;
  uint64_t bytes = 0;
  uint32_t buffer = kNoBuffer;
  uint32_t alignment = kBlockBytes;
  uint64_t count = 1;
  uint64_t stride = 0;  ///< From start to start, in bytes.
};

/// What the model follows of one of the 950's vector registers, in a form that the kernel can combine by itself.
struct Lanes {
  /// Bit `n` says that the eight bytes from `8 * n` are junk.
  static constexpr uint64_t kJunkBits = 0xffffffff;
  /// Every lane holds the scalar that `origin` stands for.
  static constexpr uint64_t kFilled = uint64_t{1} << 63;
  /// If that scalar is real, its size in bytes stands from this bit on.
  static constexpr int kRealBytesShift = 56;

  uint64_t origin;  ///< A Source (content.h) by the register's bytes: its `first` above bit 32, and its `step` below.
  uint64_t flags;
};

/// A load or a store of a register.
struct RegisterForm {
  uint16_t width;     ///< The bytes of the UB that the whole register corresponds to.
  uint8_t alignment;  ///< Of the address.
  bool in_order;      ///< Whether the lanes lie in the UB in their own order, however packed.
};

/// What becomes of a scalar that is loaded, as the lowering step works out from the kernel's code.
enum class ValueUse : uint32_t {
  kData,    ///< It is only computed with, or stored, or it chooses between paths that move no address.
  kSteers,  ///< It reaches another branch, an address or a size.
};

/// Where a scalar that is stored comes from.
enum class ValueOrigin : uint32_t {
  kComputed,       ///< From no load of device memory.
  kLoadedInteger,  ///< From loads of its flow.
  kLoadedFloat,
  kMovedInteger,  ///< It is what the last load gave, perhaps converted.
  kMovedFloat,
};

/// Flow 0 is that of the loads whose value is never stored.
constexpr uint32_t kFlowCount = 256;

enum class Hang : uint32_t { kNoFreeBuffer, kEmptyQueue };

/// Whom a flag between cores reaches.
enum class FlagScope : uint32_t {
  kCoresOfOneKind,
  kVectorCoresOfOneAiCore,
  kCubeAndVectorCores,  ///< From a cube core to all its vector cores, or from all of those together to it.
  /// On the 950, between a cube core and one of its vector cores. The cube core adds kFlagCount for the second.
  kOnePartner,
};

constexpr uint32_t kFlagCount = 16;
/// The flag by which the code that CANN puts around a mixed kernel tells the vector cores that it has cleared the
/// library's messages.
constexpr uint32_t kMessagesClearedFlag = 15;

/// Added to an address in the 950's small buffer for scalars, which the cores of a block share.
constexpr uint64_t kSharedBufferTag = uint64_t{1} << 57;

/// The core that is running.
struct CoreInfo {
  uint64_t block;
  uint64_t block_count;
  uint64_t index_in_block;  ///< Among the cores of its kind.
  uint64_t count_in_block;
  uint64_t ub_bytes;
  bool is_mixed;  ///< Whether the launch has both kinds of core.
};

}  // namespace tilecheck::device

extern "C" {

extern tilecheck::device::CoreInfo tilecheck_core;

// Buffers and queues.

/// Returns the buffer's number. A scratch buffer is a TBuf, as opposed to one of a queue.
uint32_t tilecheck_allocate(uint64_t address, uint64_t bytes, bool is_scratch);
void tilecheck_release_buffers();
/// The kernel puts a buffer into a queue, or a queue hands one out. `handle` is the same for both.
void tilecheck_enqueue(const void* handle);
void tilecheck_dequeue(const void* handle);
/// The kernel takes a tensor from a queue that has handed out all that it had. It gets an earlier one again.
void tilecheck_dequeue_again();
/// A library function needs at least this much of the UB that no buffer has.
void tilecheck_needs_free_ub(const char* function, uint64_t bytes);
/// The library asks where its own scratch space is, which on the 950 lies above the kernel's part of the UB.
void tilecheck_locate_library_scratch();
/// A selection passes its third operand through a fixed place in the UB, on the chips that need one.
void tilecheck_select_scratch();

// Copies.

void tilecheck_copy(const tilecheck::device::Copy* copy);
/// A copy was given a length that is no whole number of blocks, so it leaves out these last bytes of global memory.
void tilecheck_copy_drops(uint64_t global, uint64_t bytes, bool to_global);
/// `real_bytes` is the size of the constant, or 0 if it is not real.
void tilecheck_fill_global(uint64_t global, uint64_t bytes, uint64_t constant, uint32_t real_bytes);
/// Whether later copies to global memory are atomic.
void tilecheck_set_atomic(bool atomic);
/// The kernel chooses the padding of its next copy.
void tilecheck_set_padding();

// The vector unit.

/// Returns `bits`. A scalar operand goes through it, so that the lowering step does not take it for an address.
[[gnu::const]] uint64_t tilecheck_scalar(uint64_t bits);
/// The lowering step replaces this by whether the scalar comes from no load, and so cannot be one that the model made
/// up.
[[gnu::const]] bool tilecheck_is_real(uint64_t bits);
void tilecheck_vector(const tilecheck::device::VectorCall* call);
void tilecheck_set_mask(uint64_t high, uint64_t low);
uint64_t tilecheck_control();
void tilecheck_set_control(uint64_t bits);
void tilecheck_set_compare_mask(uint64_t address);
/// Both have the same rows.
void tilecheck_copy_within_ub(const tilecheck::device::LocalRows* to, const tilecheck::device::LocalRows* from);
/// An instruction that writes all of `to` from `from`, but not lane by lane. Either may be null.
void tilecheck_rearrange(const tilecheck::device::LocalRows* to, const tilecheck::device::LocalRows* from);
/// Each repeat transposes sixteen blocks, whose addresses are listed. The strides count blocks.
void tilecheck_transpose(const uint64_t* to, const uint64_t* from, uint64_t repeats, uint64_t to_stride,
                         uint64_t from_stride);
/// An instruction writes at places that depend on values, somewhere from `address` to the end of its buffer.
void tilecheck_scatter(uint64_t address);

tilecheck::device::Lanes tilecheck_load_register(uint64_t address, tilecheck::device::RegisterForm form);
/// `bytes` is 0 if the mask depends on values.
void tilecheck_store_register(uint64_t address, uint64_t bytes, tilecheck::device::RegisterForm form,
                              tilecheck::device::Lanes lanes);

/// Until the matching call with 0, the scalar accesses are those of this many SIMT threads.
void tilecheck_run_threads(uint64_t count);
/// SIMT threads met at a barrier. They run in turn here, so memory no longer holds what it would on a device.
void tilecheck_thread_barrier();

// The scalar unit.

/// One atomic read-modify-write, in either memory.
void tilecheck_atomic_update(uint64_t address, uint64_t bytes);
/// Checks that an address which must be in global memory is not null.
void tilecheck_expect_global(uint64_t address);
/// The next scalar access is meant to lie in this buffer, although its address does not.
void tilecheck_expect_in_buffer(uint32_t buffer);
/// The next scalar store goes past the cache.
void tilecheck_bypass_cache();

// Synchronisation within a core.

void tilecheck_set_event(tilecheck::device::Pipe from, tilecheck::device::Pipe to, int32_t id);
void tilecheck_wait_event(tilecheck::device::Pipe from, tilecheck::device::Pipe to, int32_t id);
void tilecheck_pipe_barrier(tilecheck::device::Pipe pipe);
/// The 950's locks. A pipe that takes one with `waits` goes on when all earlier releases of it are done.
void tilecheck_take_lock(tilecheck::device::Pipe pipe, uint32_t id, bool waits);
void tilecheck_release_lock(tilecheck::device::Pipe pipe, uint32_t id);

// Synchronisation between cores.

void tilecheck_set_core_flag(tilecheck::device::FlagScope scope, uint32_t flag);
/// Only `pipe` waits. `scope` matters only in that the flags of kOnePartner are counted apart from the others.
void tilecheck_wait_core_flag(tilecheck::device::FlagScope scope, uint32_t flag, tilecheck::device::Pipe pipe);
/// The library's barrier among the first `cores` vector cores, or all if that is 0. It keeps a block for each at
/// `flags`.
void tilecheck_soft_barrier(uint64_t flags, uint32_t cores);
/// The library's signal from one core to another. It keeps a block for each core and event at `flags`.
void tilecheck_post(uint64_t flags, uint32_t core, uint32_t event);
void tilecheck_await_post(uint64_t flags, uint32_t core, uint32_t event);

// Faults and the ends of the model.

/// Reports a length or a count that does not fit its field of an instruction. Call it only if `value > most`.
void tilecheck_over_limit(const char* what, uint64_t value, uint64_t most);
/// The kernel makes a call that does nothing on this chip.
void tilecheck_not_on_this_chip(const char* call);
/// `what` names an instruction whose effect is not modelled. The run is inexact.
[[noreturn]] void tilecheck_unmodelled(const char* what);
[[noreturn]] void tilecheck_hang(tilecheck::device::Hang why);
[[noreturn]] void tilecheck_trap();
/// The core goes on with something that the model does not cover. `what` goes on from "it ". The run is skipped.
[[noreturn]] void tilecheck_not_covered(const char* what);

// The lowering step puts these around the kernel's own scalar code.

/// Both return the host address at which to carry the access out. A store has the `flow` of the loads that its value
/// may be computed from, which is a number below kFlowCount, and the `bits` of that value if they fit.
void* tilecheck_load(void* address, uint64_t bytes, tilecheck::device::ValueUse use, uint32_t flow);
void* tilecheck_store(void* address, uint64_t bytes, tilecheck::device::ValueOrigin origin, uint32_t flow,
                      uint64_t bits);
void tilecheck_move(void* to, void* from, uint64_t bytes);
void tilecheck_fill(void* to, uint64_t byte, uint64_t bytes);
/// If `is_zero`, it returns what the division is to give, or does not return.
uint64_t tilecheck_check_divisor(uint64_t is_zero);
/// A loop that changes no memory is about to take another turn. Does not return if its variables are `unchanged`.
void tilecheck_check_progress(uint64_t unchanged);
}

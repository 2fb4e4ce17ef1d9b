// The pipes of a core, the events between them, and what a core knows of its place in the launch.
#pragma once

#include "fakers/device/common/numbers.h"

enum pipe_t {
  PIPE_S,
  PIPE_V,
  PIPE_M,
  PIPE_MTE1,
  PIPE_MTE2,
  PIPE_MTE3,
  PIPE_ALL,
  PIPE_MTE4,
  PIPE_MTE5,
  PIPE_V2,
  PIPE_FIX,
};

enum event_t { EVENT_ID0, EVENT_ID1, EVENT_ID2, EVENT_ID3, EVENT_ID4, EVENT_ID5, EVENT_ID6, EVENT_ID7 };

namespace tilecheck::device {

/// The two have the same numbers up to PIPE_ALL.
constexpr Pipe PipeOf(pipe_t pipe) {
  return pipe <= PIPE_ALL ? static_cast<Pipe>(pipe) : pipe == PIPE_V2 ? Pipe::kVector : Pipe::kFix;
}

#ifdef __DAV_CUBE__
constexpr bool kIsCubeCore = true;
#else
constexpr bool kIsCubeCore = false;
#endif

/// The core's place among all those of its kind, and how many they are.
inline uint64_t IndexInKind() {
  return tilecheck_core.block * tilecheck_core.count_in_block + tilecheck_core.index_in_block;
}
inline uint64_t CountOfKind() { return tilecheck_core.block_count * tilecheck_core.count_in_block; }

}  // namespace tilecheck::device

inline void set_flag(pipe_t from, pipe_t to, int id) {
  tilecheck_set_event(tilecheck::device::PipeOf(from), tilecheck::device::PipeOf(to), id);
}
inline void wait_flag(pipe_t from, pipe_t to, int id) {
  tilecheck_wait_event(tilecheck::device::PipeOf(from), tilecheck::device::PipeOf(to), id);
}
/// The model takes the vector pipe's instructions in order, as the compiler makes sure that a device does.
inline void pipe_barrier(pipe_t pipe) {
  if (pipe != PIPE_V) tilecheck_pipe_barrier(tilecheck::device::PipeOf(pipe));
}
inline void get_buf(pipe_t pipe, uint8_t id, bool goes_on) {
  tilecheck_take_lock(tilecheck::device::PipeOf(pipe), id, !goes_on);
}
inline void rls_buf(pipe_t pipe, uint8_t id, bool) { tilecheck_release_lock(tilecheck::device::PipeOf(pipe), id); }

inline void set_mask_count() { tilecheck_set_control(tilecheck_control() | tilecheck::device::kCounterMode); }
inline void set_mask_norm() { tilecheck_set_control(tilecheck_control() & ~tilecheck::device::kCounterMode); }
inline void set_vector_mask(uint64_t high, uint64_t low) { tilecheck_set_mask(high, low); }

inline int64_t get_block_idx() { return static_cast<int64_t>(tilecheck_core.block); }
inline int64_t get_block_num() { return static_cast<int64_t>(tilecheck_core.block_count); }
inline int64_t get_subblockid() { return static_cast<int64_t>(tilecheck_core.index_in_block); }
inline int64_t get_subblockdim() { return static_cast<int64_t>(tilecheck_core.count_in_block); }

inline const uint64_t& block_idx = tilecheck_core.block;
inline const uint64_t& block_num = tilecheck_core.block_count;

[[noreturn]] inline void trap() { tilecheck_trap(); }

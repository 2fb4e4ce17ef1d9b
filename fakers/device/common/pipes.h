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

constexpr uint32_t EventNumber(pipe_t from, pipe_t to, int id) { return from << 8 | to << 4 | (id & 15); }

}  // namespace tilecheck::device

inline void set_flag(pipe_t from, pipe_t to, int id) {
  tilecheck_set_event(tilecheck::device::EventNumber(from, to, id));
}
inline void wait_flag(pipe_t from, pipe_t to, int id) {
  tilecheck_wait_event(tilecheck::device::EventNumber(from, to, id));
}
/// The model runs a core's instructions one at a time, so there is nothing to wait for.
inline void pipe_barrier(pipe_t) {}

inline int64_t get_block_idx() { return static_cast<int64_t>(tilecheck_core.index); }
inline int64_t get_block_num() { return static_cast<int64_t>(tilecheck_core.count); }
/// In a launch of vector cores alone, each block is one core.
inline int64_t get_subblockid() { return 0; }
inline int64_t get_subblockdim() { return 1; }

inline const uint64_t& block_idx = tilecheck_core.index;
inline const uint64_t& block_num = tilecheck_core.count;

[[noreturn]] inline void trap() { tilecheck_trap(); }

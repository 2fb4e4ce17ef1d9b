// The facts about an architecture that the model needs, and that a platform profile does not state.
#pragma once

#include <cstdint>
#include <optional>

#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

struct Chip {
  /// What the runtimes add to an allocation after rounding it up to a block.
  int64_t allocation_padding = 32;
  /// Where a selection passes its third operand through the UB.
  std::optional<int64_t> select_scratch{};
  /// The top of the UB, which the library keeps for its messages.
  int64_t reserved_ub_bytes = 0;
  /// What lies above the kernel's part of the UB, for the library and for registers that the compiler spills.
  int64_t library_ub_bytes = 0;
  /// The size of the whole UB, where that is more than a profile says.
  int64_t physical_ub_bytes = 0;
  /// Whether a barrier on one of the copy pipes holds up the whole core. The SDK resets its pipe with no more than
  /// that.
  bool copy_barriers_stop_the_core = false;
  /// The place in the UB where the library of a mixed kernel puts a message together.
  Span message_scratch{};
  /// Whether the cube core is that of the 950. There the fractals of L0A run down the columns and not along the rows,
  /// and the fixpipe's strides have finer units.
  bool has_newer_cube = false;
};

constexpr Chip ChipOf(uint64_t npu_arch) {
  switch (npu_arch) {
    case 2002: return {.select_scratch = 248 << 10};
    case 2201:
      return {.select_scratch = 184 << 10, .reserved_ub_bytes = 256, .message_scratch = {(192 << 10) - 256, 192 << 10}};
    case 3510:
      return {.allocation_padding = 0,
              .library_ub_bytes = 8 << 10,
              .physical_ub_bytes = 256 << 10,
              .copy_barriers_stop_the_core = true,
              .message_scratch = {(250 << 10) - 128, 250 << 10},
              .has_newer_cube = true};
    default: return {};
  }
}

}  // namespace tilecheck::device

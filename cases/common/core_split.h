// How the samples share work among cores. Both their tiling and their kernels include this.
#pragma once

#include <cstdint>

namespace samples {

/// The unit in which data moves to and from the UB.
constexpr int64_t kBlockBytes = 32;
constexpr int64_t kFloatBytes = 4;

/// `total` units of work: `per_core` on every core but the last, and `last_core` there.
struct CoreSplit {
  int64_t total;
  int64_t per_core;
  int64_t last_core;
};

}  // namespace samples

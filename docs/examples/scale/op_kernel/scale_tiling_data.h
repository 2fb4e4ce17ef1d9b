// What Scale's tiling hands to its kernel.
#pragma once

#include <cstdint>

struct ScaleTilingData {
  int64_t per_core;  ///< Elements on every core but the last.
  int64_t last_core;
  int64_t tile;  ///< Elements in each of the two UB buffers.
};

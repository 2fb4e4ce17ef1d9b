// What BroadcastAdd's tiling hands to its kernel.
#pragma once

#include <cstdint>

#include "../../common/core_split.h"

constexpr int kBroadcastMaxRank = 8;

struct BroadcastAddTilingData {
  samples::CoreSplit split;  ///< Of the output's elements.
  int64_t tile_elements;
  int64_t buffer_count;  ///< UB buffers of `tile_elements` each.
  int32_t element_bytes;
  int32_t rank;  ///< After merging neighbouring dims that broadcast alike.
  int64_t dims[kBroadcastMaxRank];
  int64_t x1_strides[kBroadcastMaxRank];  ///< 0 along a dim that is broadcast.
  int64_t x2_strides[kBroadcastMaxRank];
};

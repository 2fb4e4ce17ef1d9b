// What Slice's tiling hands to its kernel.
#pragma once

#include <cstdint>

#include "../../common/core_split.h"

constexpr int kSliceMaxRank = 6;

struct SliceAxis {
  int64_t size;
  int64_t stride;  ///< In elements of x.
};

struct SliceTilingData {
  samples::CoreSplit split;  ///< Of the output's elements.
  int64_t first_element;     ///< Where the window starts in x.
  int64_t tile_elements;
  int32_t buffer_count;  ///< UB buffers of `tile_elements` each.
  int16_t element_bytes;
  int16_t rank;
  SliceAxis axes[kSliceMaxRank];  ///< Innermost first, after merging those that are contiguous.
};

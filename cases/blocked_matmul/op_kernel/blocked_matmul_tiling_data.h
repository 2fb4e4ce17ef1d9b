// What BlockedMatmul's tiling hands to its kernel.
#pragma once

#include <cstdint>

#include "../../common/core_split.h"

/// One of M, N and K, cut into `blocks` blocks of `block`, of which the last holds only `tail`.
struct MatmulAxis {
  int64_t length;
  int64_t block;
  int64_t blocks;
  int64_t tail;
};

struct BlockedMatmulTilingData {
  int64_t batch;
  MatmulAxis m;
  MatmulAxis n;
  MatmulAxis k;
  int64_t k_parts;           ///< Above 1, each part writes its own float32 result to the workspace.
  samples::CoreSplit split;  ///< Of batch * m.blocks * n.blocks * k_parts tasks.
  int64_t element_bytes;
};

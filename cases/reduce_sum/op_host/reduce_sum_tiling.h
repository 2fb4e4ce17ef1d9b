// What ReduceSum's tiling hands to its kernel. The input is seen as [outer, length, inner].
#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ReduceSumSplit)
TILING_DATA_FIELD_DEF(int64_t, total);
TILING_DATA_FIELD_DEF(int64_t, per_core);
TILING_DATA_FIELD_DEF(int64_t, last_core);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ReduceSumSplitOp, ReduceSumSplit);

BEGIN_TILING_DATA_DEF(ReduceSumTilingData)
TILING_DATA_FIELD_DEF(int64_t, outer);
TILING_DATA_FIELD_DEF(int64_t, length);
TILING_DATA_FIELD_DEF(int64_t, inner);
// Of the outputs, or of `length` when the cores share each sum.
TILING_DATA_FIELD_DEF_STRUCT(ReduceSumSplit, split);
// The UB holds `buffer_count` buffers of `tile_elements` floats.
TILING_DATA_FIELD_DEF(int64_t, tile_elements);
TILING_DATA_FIELD_DEF(int64_t, buffer_count);
// The workspace that each core needs for its partial sums; 0 unless the cores share each sum.
TILING_DATA_FIELD_DEF(int64_t, partial_bytes_per_core);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(ReduceSum, ReduceSumTilingData);

}  // namespace optiling

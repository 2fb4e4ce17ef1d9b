// What RmsNorm's tiling hands to its kernel. The input is seen as [rows, columns].
#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(RmsNormTilingData)
TILING_DATA_FIELD_DEF(int64_t, rows);
TILING_DATA_FIELD_DEF(int64_t, columns);
TILING_DATA_FIELD_DEF(int64_t, rows_per_core);
TILING_DATA_FIELD_DEF(int64_t, rows_last_core);
// A tile is `tile_rows` by `tile_columns`, and all its buffers together take `ub_bytes`.
TILING_DATA_FIELD_DEF(uint32_t, tile_rows);
TILING_DATA_FIELD_DEF(uint32_t, tile_columns);
TILING_DATA_FIELD_DEF(uint32_t, ub_bytes);
TILING_DATA_FIELD_DEF(float, epsilon);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(RmsNorm, RmsNormTilingData);

}  // namespace optiling

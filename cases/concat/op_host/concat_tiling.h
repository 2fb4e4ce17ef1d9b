// What Concat's tiling hands to its kernel. The output is seen as `rows` rows of `row_bytes` bytes.
#pragma once

#include "register/tilingdata_base.h"

namespace optiling {

constexpr size_t kConcatMaxInputs = 16;

BEGIN_TILING_DATA_DEF(ConcatTilingData)
TILING_DATA_FIELD_DEF(int64_t, rows);
TILING_DATA_FIELD_DEF(int64_t, row_bytes);
// In rows, or in bytes of a row when there are fewer rows than cores.
TILING_DATA_FIELD_DEF(int64_t, per_core);
TILING_DATA_FIELD_DEF(int64_t, last_core);
TILING_DATA_FIELD_DEF(int64_t, buffer_bytes);
TILING_DATA_FIELD_DEF(uint32_t, buffer_count);
TILING_DATA_FIELD_DEF(uint32_t, input_count);
// What each input adds to a row.
TILING_DATA_FIELD_DEF_ARR(int64_t, kConcatMaxInputs, part_bytes);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Concat, ConcatTilingData);

}  // namespace optiling

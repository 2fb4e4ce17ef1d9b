// Fills one tile with the value, and writes it as often as the core's share needs.
#include "../../common/kernel_tiles.h"

using namespace AscendC;

// The bytes that tiling adds with AddTilingData.
struct LegacyFillPlan {
  samples::CoreSplit split;
  int64_t tile_elements;
};

// The vector unit has no 64-bit fill, so the first block is set by hand and then doubled until the tile is full.
template <class T>
__aicore__ inline void FillTile(const LocalTensor<T>& tile, T value, int64_t elements) {
  constexpr int64_t kPerBlock = samples::kBlockBytes / sizeof(T);
  for (int64_t i = 0; i < kPerBlock; ++i) tile.SetValue(i, value);
  for (int64_t filled = kPerBlock; filled < elements; filled *= 2) {
    samples::WaitForAllPipes();
    DataCopy(tile[filled], tile, samples::Smaller(filled, elements - filled));
  }
  samples::WaitForAllPipes();
}

extern "C" __global__ __aicore__ void legacy_fill(GM_ADDR dims, GM_ADDR value, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
  GET_TILING_DATA_WITH_STRUCT(LegacyFillPlan, plan, tiling);
  if (plan.split.total == 0) return;
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, plan.tile_elements * sizeof(DTYPE_Y));
  const LocalTensor<DTYPE_Y> tile = buffer.Get<DTYPE_Y>();
  FillTile(tile, samples::TensorAt<DTYPE_Y>(value).GetValue(0), plan.tile_elements);

  const GlobalTensor<DTYPE_Y> output = samples::TensorAt<DTYPE_Y>(y);
  const samples::Share share = samples::ShareOfThisCore(plan.split.per_core, plan.split.last_core);
  if (TILING_KEY_IS(1)) {
    samples::CopyOut(output[share.begin], tile, share.end - share.begin);
  } else if (TILING_KEY_IS(2)) {
    for (int64_t at = share.begin; at < share.end; at += plan.tile_elements) {
      samples::CopyOut(output[at], tile, samples::Smaller(plan.tile_elements, share.end - at));
    }
  }
}

// The vector cores' side of BlockedMatmul: they add up the float32 parts that the cube cores have left in the
// workspace.
#pragma once

#include "blocked_matmul_tiling_data.h"
#include "kernel_operator.h"

template <class T>
__aicore__ inline void AddParts(AscendC::TPipe& pipe, GM_ADDR workspace, GM_ADDR y,
                                const BlockedMatmulTilingData& data) {
  using namespace AscendC;
  constexpr int64_t kTileElements = 8192;
  GlobalTensor<float> parts;
  GlobalTensor<T> results;
  parts.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(workspace));
  results.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(y));
  TQue<TPosition::VECIN, 1> in;
  TQue<TPosition::VECOUT, 1> out;
  TBuf<TPosition::VECCALC> scratch;
  pipe.InitBuffer(in, 2, kTileElements * sizeof(float));
  pipe.InitBuffer(out, 2, kTileElements * sizeof(T));
  pipe.InitBuffer(scratch, kTileElements * sizeof(float));
  const LocalTensor<float> sums = scratch.Get<float>();

  const int64_t elements = data.batch * data.m.length * data.n.length;
  const int64_t part_count = data.k.length == 0 ? 0 : data.k_parts;
  const int64_t cores = GetBlockNum() * GetTaskRatio();
  for (int64_t start = GetBlockIdx() * kTileElements; start < elements; start += cores * kTileElements) {
    const auto count = static_cast<uint32_t>(elements - start < kTileElements ? elements - start : kTileElements);
    Duplicate(sums, 0.0F, count);
    for (int64_t part = 0; part < part_count; ++part) {
      LocalTensor<float> tile = in.AllocTensor<float>();
      DataCopyPad(tile, parts[part * elements + start], DataCopyExtParams(1, count * sizeof(float), 0, 0, 0),
                  DataCopyPadExtParams<float>());
      in.EnQue(tile);
      tile = in.DeQue<float>();
      Add(sums, sums, tile, count);
      in.FreeTensor(tile);
    }
    LocalTensor<T> result = out.AllocTensor<T>();
    if constexpr (std::is_same_v<T, float>) {
      Adds(result, sums, 0.0F, count);
    } else {
      Cast(result, sums, RoundMode::CAST_RINT, count);
    }
    out.EnQue(result);
    result = out.DeQue<T>();
    DataCopyPad(results[start], result, DataCopyExtParams(1, count * sizeof(T), 0, 0, 0));
    out.FreeTensor(result);
  }
}

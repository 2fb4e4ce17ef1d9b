#include "kernel_operator.h"
#include "row_scale_tiling.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void row_scale(GM_ADDR x, GM_ADDR y, GM_ADDR tiling, float factor) {
  const auto* plan = reinterpret_cast<__gm__ RowScaleTiling*>(tiling);
  const uint32_t width = plan->width;
  GlobalTensor<float> in;
  GlobalTensor<float> out;
  in.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(x));
  out.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y));
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, width * sizeof(float));
  const LocalTensor<float> row = buffer.Get<float>();
  for (uint64_t i = GetBlockIdx(); i < plan->rows; i += GetBlockNum()) {
    DataCopy(row, in[i * width], width);
    PipeBarrier<PIPE_ALL>();
    Muls(row, row, factor, width);
    PipeBarrier<PIPE_ALL>();
    DataCopy(out[i * width], row, width);
    PipeBarrier<PIPE_ALL>();
  }
}

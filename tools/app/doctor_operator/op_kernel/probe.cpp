// Fills y.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void probe(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(0)) {
    AscendC::GlobalTensor<float> output;
    output.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y), data.elements);
    for (uint32_t i = 0; i < data.elements; ++i) output.SetValue(i, 1.0F);
  }
}

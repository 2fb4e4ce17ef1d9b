// The kernel's entry. The samples leave out the device code that it calls.
#include "kernel_operator.h"

template <class Index>
__aicore__ inline void SharedSums(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, const ReduceSumTilingData& data) {
  WritePartialSums<DTYPE_X, Index>(x, workspace, data);
  AscendC::SyncAll();
  if (AscendC::GetBlockIdx() == 0) AddPartialSums<DTYPE_X>(workspace, y, data);
}

extern "C" __global__ __aicore__ void reduce_sum(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(0)) {
    FillZero<DTYPE_X, int32_t>(y, data);
  } else if (TILING_KEY_IS(1)) {
    WholeSums<DTYPE_X, int32_t>(x, y, data);
  } else if (TILING_KEY_IS(2)) {
    SharedSums<int32_t>(x, y, AscendC::GetUserWorkspace(workspace), data);
  } else if (TILING_KEY_IS(10)) {
    FillZero<DTYPE_X, int64_t>(y, data);
  } else if (TILING_KEY_IS(11)) {
    WholeSums<DTYPE_X, int64_t>(x, y, data);
  } else if (TILING_KEY_IS(12)) {
    SharedSums<int64_t>(x, y, AscendC::GetUserWorkspace(workspace), data);
  }
}

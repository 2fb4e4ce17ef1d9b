// The kernel's entry. The samples leave out the device code that it calls.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void rms_norm(GM_ADDR x, GM_ADDR gamma, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(10)) {
    NormWholeRows<DTYPE_X>(x, y, data);
  } else if (TILING_KEY_IS(11)) {
    NormWholeRows<DTYPE_X>(x, gamma, y, data);
  } else if (TILING_KEY_IS(20)) {
    NormSplitRows<DTYPE_X>(x, y, data);
  } else if (TILING_KEY_IS(21)) {
    NormSplitRows<DTYPE_X>(x, gamma, y, data);
  }
}

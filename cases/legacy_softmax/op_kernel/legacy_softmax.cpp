// The kernel's entry. The samples leave out the device code that it calls.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void legacy_softmax(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  if (TILING_KEY_IS(1)) {
    WholeRows<DTYPE_X, Plain>(x, y, tiling);
  } else if (TILING_KEY_IS(2)) {
    SplitRows<DTYPE_X, Plain>(x, y, workspace, tiling);
  } else if (TILING_KEY_IS(11)) {
    WholeRows<DTYPE_X, Logarithm>(x, y, tiling);
  } else if (TILING_KEY_IS(12)) {
    SplitRows<DTYPE_X, Logarithm>(x, y, workspace, tiling);
  }
}

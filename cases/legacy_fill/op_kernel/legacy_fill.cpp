// The kernel's entry. The samples leave out the device code that it calls.
#include "kernel_operator.h"

extern "C" __global__ __aicore__ void legacy_fill(GM_ADDR dims, GM_ADDR value, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling) {
  if (TILING_KEY_IS(1)) {
    FillOneTile<DTYPE_Y>(value, y, tiling);
  } else if (TILING_KEY_IS(2)) {
    RepeatTile<DTYPE_Y>(value, y, tiling);
  }
}

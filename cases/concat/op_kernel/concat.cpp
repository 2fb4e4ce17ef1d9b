// The kernel's entry. The samples leave out the device code that it calls.
#include "kernel_operator.h"

#define BY_ROWS 100
#define BY_ROWS_PADDED 101
#define BY_COLUMNS 200
#define BY_COLUMNS_PADDED 201

extern "C" __global__ __aicore__ void concat(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(BY_ROWS)) {
    CopyRows<BlockCopy>(x, y, data);
  } else if (TILING_KEY_IS(BY_ROWS_PADDED)) {
    CopyRows<PaddedCopy>(x, y, data);
  } else if (TILING_KEY_IS(BY_COLUMNS)) {
    CopyColumns<BlockCopy>(x, y, data);
  } else if (TILING_KEY_IS(BY_COLUMNS_PADDED)) {
    CopyColumns<PaddedCopy>(x, y, data);
  }
}

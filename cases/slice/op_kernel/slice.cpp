// The kernel's entry. The samples leave out the device code that it calls.
#include "kernel_operator.h"
#include "slice_tiling_data.h"

extern "C" __global__ __aicore__ void slice(GM_ADDR x, GM_ADDR offsets, GM_ADDR size, GM_ADDR y, GM_ADDR workspace,
                                            GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(SliceTilingData);
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(1)) {
    CopyContiguous<DTYPE_X, int32_t>(x, y, data);
  } else if (TILING_KEY_IS(2)) {
    CopyStrided<DTYPE_X, int32_t>(x, y, data);
  } else if (TILING_KEY_IS(11)) {
    CopyContiguous<DTYPE_X, int64_t>(x, y, data);
  } else if (TILING_KEY_IS(12)) {
    CopyStrided<DTYPE_X, int64_t>(x, y, data);
  }
}

// The kernel's entry. The kernel check skips cube kernels, so this sample leaves out the device code that it calls.
#include "blocked_matmul_tiling_data.h"
#include "blocked_matmul_tiling_key.h"
#include "kernel_operator.h"

template <bool kTransposeB, bool kSplitK>
__global__ __aicore__ void blocked_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  REGISTER_TILING_DEFAULT(BlockedMatmulTilingData);
  GET_TILING_DATA(data, tiling);
  if constexpr (kSplitK) {
    MultiplyInParts<DTYPE_A>(a, b, y, AscendC::GetUserWorkspace(workspace), data);
  } else {
    MultiplyBlocks<DTYPE_A, kTransposeB>(a, b, y, data);
  }
}

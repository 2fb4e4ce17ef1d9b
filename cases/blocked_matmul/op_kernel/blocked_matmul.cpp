// The kernel's entry. The cube cores multiply blocks, and if K is split, the vector cores then add the parts up.
#include "block_multiplier.h"
#include "blocked_matmul_tiling_data.h"
#include "blocked_matmul_tiling_key.h"
#include "kernel_operator.h"
#include "part_adder.h"

template <bool kTransposeB, bool kSplitK>
__global__ __aicore__ void blocked_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
  REGISTER_TILING_DEFAULT(BlockedMatmulTilingData);
  GET_TILING_DATA(data, tiling);
  AscendC::TPipe pipe;
  GM_ADDR parts = AscendC::GetUserWorkspace(workspace);
  if ASCEND_IS_AIC {
    using Result = std::conditional_t<kSplitK, float, DTYPE_A>;
    if (data.k.length != 0) BlockMultiplier<DTYPE_A, Result, kTransposeB>(pipe, a, b, kSplitK ? parts : y, data).Run();
  }
  if constexpr (kSplitK) {
    AscendC::SyncAll<false>();
  }
  if ASCEND_IS_AIV {
    // A product over no K is all zeros, which is the sum of no parts.
    if (kSplitK || data.k.length == 0) AddParts<DTYPE_A>(pipe, parts, y, data);
  }
}

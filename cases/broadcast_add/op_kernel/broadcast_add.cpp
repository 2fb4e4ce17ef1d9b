// The kernel's entry. The samples leave out the device code that it calls.
#include "broadcast_add_tiling_data.h"
#include "broadcast_add_tiling_key.h"
#include "kernel_operator.h"

template <uint32_t kReads, bool kWideIndex>
__global__ __aicore__ void broadcast_add(GM_ADDR x1, GM_ADDR x2, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  REGISTER_TILING_DEFAULT(BroadcastAddTilingData);
  GET_TILING_DATA(data, tiling);
  using Index = std::conditional_t<kWideIndex, int64_t, int32_t>;
  if constexpr (kReads == BROADCAST_ADD_FLAT) {
    AddFlat<DTYPE_X1, Index>(x1, x2, y, data);
  } else {
    AddStrided<DTYPE_X1, Index>(x1, x2, y, data);
  }
}

// `spare_rows` plants a mistake: the result then has rows that the kernel never writes.
#include <ATen/ATen.h>

#include "../op_kernel/row_scale_tiling.h"
#include "aclrtlaunch_row_scale.h"
#include "tiling/platform/platform_ascendc.h"
#include "torch_npu/csrc/core/npu/NPUStream.h"

#define LAUNCH(kernel, blocks, ...) \
  ACLRT_LAUNCH_KERNEL(kernel)(blocks, c10_npu::getCurrentNPUStream().stream(false), __VA_ARGS__)

namespace demo {

at::Tensor row_scale(const at::Tensor& x, const c10::optional<at::Tensor>& bias, double factor, int64_t spare_rows) {
  TORCH_CHECK(x.dim() == 2 && x.scalar_type() == at::kFloat, "x must be a matrix of floats, and is ", x.sizes());
  TORCH_CHECK(x.size(0) > 0 && x.size(0) < 65536 && x.size(1) > 0 && x.size(1) <= 8192 && x.size(1) % 8 == 0);
  TORCH_CHECK(!bias.has_value() && spare_rows >= 0 && spare_rows < 4);
  at::Tensor y = at::empty({x.size(0) + spare_rows, x.size(1)}, x.options());
  at::Tensor on_host = at::empty({sizeof(RowScaleTiling)}, at::TensorOptions().dtype(at::kByte));
  *static_cast<RowScaleTiling*>(on_host.data_ptr()) = {uint32_t(x.size(0)), uint32_t(x.size(1))};
  const at::Tensor tiling = on_host.to(x.device());
  const int64_t cores = platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAiv();
  LAUNCH(row_scale, std::min(cores, x.size(0)), x.data_ptr(), y.data_ptr(), tiling.data_ptr(), factor);
  return y;
}

}  // namespace demo

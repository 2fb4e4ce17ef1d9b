// The PyTorch extension of a project whose operators launch their kernels themselves.
#include <torch/extension.h>

namespace demo {

at::Tensor row_scale(const at::Tensor& x, const c10::optional<at::Tensor>& bias, double factor, int64_t spare_rows);

// No launch leads here, so it need not compile without PyTorch.
at::Tensor reference(const at::Tensor& x) { return at::softmax(x, -1).sum(); }

}  // namespace demo

TORCH_LIBRARY(demo, m) {
  m.def("row_scale(Tensor x, Tensor? bias=None, *, float factor=2.0, int spare_rows=0) -> Tensor");
  m.def("reference", &demo::reference);
}

TORCH_LIBRARY_IMPL(demo, PrivateUse1, m) { m.impl("row_scale", TORCH_FN(demo::row_scale)); }

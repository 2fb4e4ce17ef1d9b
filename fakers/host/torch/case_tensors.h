// The tensors of a case, as PyTorch would hold them on the NPU. Both functions throw c10::Error for one that it cannot.
#pragma once

#include "fakers/host/context/tiling_context.h"
#include "fakers/host/torch/tensor.h"
#include "harness/model/direct_launch.h"

namespace tilecheck::direct {

/// Its memory is not initialised.
at::Tensor TensorOnDevice(const Tensor& given, const std::string& name);

/// `facts` has the input's name and flat index, and whether it may be changed.
at::Tensor TensorOfInput(const Tensor& given, const DirectBuffer& facts, const gert::TilingContext& context);

}  // namespace tilecheck::direct

// Between the tensors of a case and those of CANN.
#pragma once

#include "fakers/host/context/compute_node_info.h"
#include "harness/model/tensor.h"

namespace tilecheck {

/// Sets the shapes, formats and dtype of a newly made tensor. Dims past the 25th are dropped.
void Describe(const Tensor& tensor, gert::TensorBase& out);
void Describe(const Tensor& tensor, gert::CompileTimeTensorDesc& out);

/// Overwrites `dims`, reusing its allocation.
void ReadDims(const gert::Shape& shape, Dims& dims);

}  // namespace tilecheck

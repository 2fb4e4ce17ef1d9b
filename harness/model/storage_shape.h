// Gives a tensor a new shape in a way that its format allows.
#pragma once

#include "harness/model/tensor.h"

namespace tilecheck {

/// Sets the origin shape, and the storage shape that the tensor's format makes of it. A blocked format such as
/// FRACTAL_NZ pads or trims the origin shape to a rank that it can store.
void SetOriginShape(Tensor& tensor, Dims shape);

/// Adds or removes leading dims.
void FitRank(Dims& shape, size_t rank);

}  // namespace tilecheck

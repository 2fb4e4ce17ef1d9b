// What the contents of an integer input amount to, in the terms of a contract's `values`.
#pragma once

#include <optional>

#include "harness/contract/interval.h"
#include "harness/model/tensor.h"

namespace tilecheck::contracts {

/// The number of elements in the tensor's `value`, if it has one of plain numbers.
std::optional<size_t> SpelledOutCount(const Tensor& tensor);

/// The `low` and `high` of the tightest Fill of this kind that the tensor's contents keep to. Nothing if they are not
/// of the kind, as offsets that fall are not. The tensor must have a `value` or a `fill`.
std::optional<Interval> ExtentOfContents(const Tensor& tensor, Fill::Kind kind);

}  // namespace tilecheck::contracts

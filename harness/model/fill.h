// The elements of a Fill. Saved cases hold only the rule and its seed, so what a seed gives must never change.
#pragma once

#include <string>

#include "harness/model/tensor.h"

namespace tilecheck {

/// Whether the elements cut a total into pieces, as offsets, ends and counts do.
inline bool CutsIntoPieces(Fill::Kind kind) { return kind >= Fill::Kind::kOffsets; }

/// The greatest integer that an element of this type holds exactly, and the least.
int64_t GreatestInteger(DataType type);
int64_t LeastInteger(DataType type);

/// Why the tensor cannot have its fill, such as "12 distinct elements do not fit from 0 to 7"; empty if it can.
std::string WhyFillDoesNotFit(const Tensor& tensor);

/// The first `limit` elements of a tensor whose fill fits, or all of them if it has fewer.
Dims FilledElements(const Tensor& tensor, int64_t limit);

/// Gives the tensor a `value` in place of its fill, which must fit.
void SpellOutFill(Tensor& tensor);

}  // namespace tilecheck

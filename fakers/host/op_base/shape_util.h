// Ops::Base's tests for unknown shapes: a dim of -1 is unknown, and the shape [-2] has an unknown rank.
#pragma once

#include "fakers/host/context/shape.h"

namespace Ops::Base {

/// Whether `axis` counts from either end of a shape of this rank. A scalar has the one axis 0.
template <class Rank, class Axis>
bool CheckAxisBounds(const Rank rank, const Axis axis) {
  const auto signed_axis = static_cast<int64_t>(axis);
  return rank == 0 ? axis == 0 : (signed_axis < 0 ? ~signed_axis : signed_axis) < static_cast<int64_t>(rank);
}

bool IsUnknownRank(const gert::Shape& shape);
bool IsUnknownShape(const gert::Shape& shape);
void SetUnknownRank(gert::Shape& shape);
void SetUnknownShape(int64_t rank, gert::Shape& shape);

}  // namespace Ops::Base

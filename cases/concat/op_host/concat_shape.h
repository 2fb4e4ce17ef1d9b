// The shape of a concatenation.
#pragma once

#include "../../common/work_split.h"

namespace samples {

/// Nothing unless the parts agree in every dim but `axis`, and they and the result all pass ElementCount.
inline std::optional<Dims> JoinedDims(const std::vector<Dims>& parts, size_t axis) {
  Dims joined = parts.front();
  joined[axis] = 0;
  for (Dims part : parts) {
    if (part.size() != joined.size() || !ElementCount(part)) return std::nullopt;
    joined[axis] += part[axis];
    part[axis] = joined[axis];
    if (part != joined || !ElementCount(joined)) return std::nullopt;
  }
  return joined;
}

}  // namespace samples

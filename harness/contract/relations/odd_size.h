// Finds the size that keeps a case from being typical.
#pragma once

#include <optional>
#include <string>

#include "harness/contract/relations/relation.h"

namespace tilecheck {

struct OddSize {
  enum class Why : uint8_t {
    kEmpty,   ///< A dim is 0.
    kScalar,  ///< The leading input has rank 0.
    kHighRank,
    kLongDim,
    kManyElements,  ///< 2^31 or more.
    kLongList,
    kLargeNumber,  ///< In an attribute or a constant.
    kNotFinite,
    kWidth,  ///< An innermost dim is none that a model has.
  };

  Why why = Why::kEmpty;
  Term where{};
  int64_t value = 0;
};

/// The first size of the case that is extreme or degenerate. `outputs` are those that InferShape completed.
std::optional<OddSize> FindExtremeSize(const Relations& relations, const Case& bound_case,
                                       const std::vector<Port>& outputs);

/// The innermost dim of the first input, if no model has such a one.
std::optional<OddSize> FindOddWidth(const Relations& relations, const Case& bound_case);

/// A size in the tens of millions that belongs to no data: a dim of an input other than the first, where no other
/// tensor has as many elements. A real call that large is large in its data too.
std::optional<OddSize> FindLoneSize(const Relations& relations, const Case& bound_case,
                                    const std::vector<Port>& outputs);

/// Such as "x.dim1 is 0".
std::string Describe(const OddSize& odd, const Case& bound_case);

}  // namespace tilecheck

// What a caller may say about how a call is drawn from a contract.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/contract/interval.h"
#include "harness/model/random.h"

namespace tilecheck {

/// A number that the contract leaves a choice about.
struct NumberToPick {
  enum class Role : uint8_t {
    kInnerDim,   ///< The last dim of a tensor.
    kMiddleDim,  ///< Neither the first nor the last.
    kOuterDim,   ///< The first dim, or a size that stands in no shape by itself.
    kValue,      ///< An attribute, or an element of a list.
    kListLength,
  };

  Role role = Role::kValue;
  uint64_t id = 0;  ///< The same for this number in every call.
  contracts::Interval possible{};
};

/// No tensor that is drawn has more elements than this, unless the contract demands it.
constexpr int64_t kDefaultMaxElements = int64_t{1} << 28;
/// A tensor of more elements fits no device.
constexpr int64_t kMaxElementsOfAnyTensor = int64_t{1} << 40;

struct Drawing {
  Random& random;
  /// The value to try first. The nearest one that the contract allows is taken. If unset, small values are drawn.
  std::function<int64_t(const NumberToPick&)> pick{};
  int64_t max_elements = kDefaultMaxElements;
};

/// A size or an integer attribute whose value is given.
struct GivenSize {
  std::string name{};
  int64_t value = 0;
};

}  // namespace tilecheck

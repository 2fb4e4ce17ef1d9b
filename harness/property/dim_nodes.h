// What a Dim is made of, for the code that draws and matches one.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/property/dim.h"

namespace tilecheck::internal {

struct DimNode {
  enum class Kind : uint8_t { kConstant, kRange, kChoice, kEach, kSum, kDifference, kProduct };

  Kind kind;
  int64_t number = 0;           ///< A constant's value or a range's step.
  std::vector<Dim> operands{};  ///< A range's ends, the Dim of an Each, or the two sides of an operation.
  std::vector<int64_t> choices{};

  bool IsVariable() const { return kind == Kind::kRange || kind == Kind::kChoice; }
};

struct RunNode {
  Dim length;
  int64_t longest;  ///< If known; else 0.
};

/// The operation of a sum, difference or product node. Results saturate.
int64_t Apply(DimNode::Kind operation, int64_t left, int64_t right);

}  // namespace tilecheck::internal

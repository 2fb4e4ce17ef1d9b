// What a Dim is made of, for the code that writes it into a contract.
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
};

}  // namespace tilecheck::internal

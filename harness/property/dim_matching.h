// Decides whether given numbers are a possible outcome of Dims, by solving for the variables.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "harness/model/tensor.h"
#include "harness/property/dim.h"

namespace tilecheck {

/// Borrows the Dims and Shapes that it is given.
class DimMatching {
 public:
  void Require(const Dim& dim, int64_t value);
  void Require(const Shape& shape, Dims dims);

  /// Whether one set of values meets every requirement. It is found if each variable stands somewhere by itself, or
  /// as the only unknown of a sum or product, and each AnyRank stands somewhere as the only one of unknown length.
  bool Solve();

 private:
  enum class Progress : uint8_t { kDone, kLater, kImpossible };

  struct Equation {
    const internal::DimNode* node;
    int64_t value;
  };
  struct ShapeEquation {
    const Shape* shape;
    Dims dims;
  };

  std::optional<int64_t> Known(const internal::DimNode& node) const;
  Progress Step(const Equation& equation);
  Progress Step(const ShapeEquation& equation);
  bool Allows(const Equation& variable) const;
  template <class T>
  Progress StepAll(std::vector<T>& pending);

  std::vector<Equation> equations_;
  std::vector<ShapeEquation> shapes_;
  std::vector<Equation> variables_;  // Checked against their ranges at the end, when the ranges' own Dims are known.
  std::map<const internal::DimNode*, int64_t> values_;
  std::map<const internal::RunNode*, Dims> runs_;
};

}  // namespace tilecheck

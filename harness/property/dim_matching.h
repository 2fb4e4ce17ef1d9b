// Decides whether given numbers are a possible outcome of Dims, by solving for the variables.
#pragma once

#include <array>
#include <map>
#include <memory_resource>
#include <optional>
#include <vector>

#include "harness/model/tensor.h"
#include "harness/property/dim.h"

namespace tilecheck {

/// Borrows the Dims and Shapes that it is given.
class DimMatching {
 public:
  void Require(const Dim& dim, int64_t value);
  void Require(const Shape& shape, const Dims& dims);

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
    std::pmr::vector<int64_t> dims;
  };

  std::optional<int64_t> Known(const internal::DimNode& node) const;
  Progress Step(const Equation& equation);
  Progress Step(const ShapeEquation& equation);
  bool Allows(const Equation& variable) const;
  template <class T>
  Progress StepAll(std::pmr::vector<T>& pending);

  // The fuzzer matches every case, and an allocation costs much under ASan.
  std::array<std::byte, 4096> space_;
  std::pmr::monotonic_buffer_resource arena_{space_.data(), space_.size()};
  std::pmr::vector<Equation> equations_{&arena_};
  std::pmr::vector<ShapeEquation> shapes_{&arena_};
  std::pmr::vector<Equation> variables_{
      &arena_};  // Checked against their ranges at the end, when the ranges' own Dims are known.
  std::pmr::map<const internal::DimNode*, int64_t> values_{&arena_};
  std::pmr::map<const internal::RunNode*, std::pmr::vector<int64_t>> runs_{&arena_};
};

}  // namespace tilecheck

// Gives Dims their values. Every decision is recorded, so that a case shrinks by replaying it with smaller decisions.
#pragma once

#include <map>
#include <random>
#include <vector>

#include "harness/model/tensor.h"
#include "harness/property/dim.h"

namespace tilecheck {

struct Decision {
  int64_t value;
  int64_t simplest;
};

/// Lists of decisions that are one step simpler, the boldest steps first.
std::vector<std::vector<Decision>> SimplerDecisions(const std::vector<Decision>& decisions);

class DimDrawing {
 public:
  /// Decides at random.
  explicit DimDrawing(uint64_t seed) : random_(seed) {}
  /// Repeats these decisions as far as they fit, then takes the simplest.
  explicit DimDrawing(std::vector<Decision> replay) : replay_(std::move(replay)), replaying_(true) {}

  /// One of `count` things, all as likely.
  size_t Pick(size_t count);
  int64_t Draw(const Dim& dim);
  Dims Draw(const Shape& shape);

  const std::vector<Decision>& Decisions() const { return decisions_; }
  /// Whether a range turned out empty, so that the case must be discarded.
  bool Failed() const { return failed_; }

 private:
  int64_t Record(int64_t low, int64_t high, int64_t fresh);
  int64_t RandomBetween(int64_t low, int64_t high);
  int64_t DrawVariable(const internal::DimNode& node);

  std::mt19937_64 random_;
  std::vector<Decision> replay_;
  bool replaying_ = false;
  bool failed_ = false;
  std::vector<Decision> decisions_;
  std::map<const internal::DimNode*, int64_t> values_;
  std::map<const internal::RunNode*, Dims> runs_;
};

}  // namespace tilecheck

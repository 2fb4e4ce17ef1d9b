// Chooses which of the fuzzer's plans are worth a run of the kernel, which takes many times as long as tiling does.
//
// A plan is chosen if it has a *trait* that no plan before it had. Its traits are, for its key and dtypes: its class of
// block dim; the magnitude of its largest tensor, with a class of its own from 2^31 elements on; whether the cores
// share that evenly; whether a row, or the whole, ends within a block. And for its key: the sign, magnitude and
// alignment of each word of its tiling data, with finer steps where a word is large enough to fill the UB. Plans with
// nothing new are sampled thinly, so that a long search still tries many sizes. A case that the user gave is always
// chosen.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "harness/isolation/descriptor.h"
#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

struct SampledPlan {
  Case test_case{};
  uint64_t key = 0;
  std::string pair{};   ///< As KernelPairOf names it.
  bool is_new = false;  ///< It has a new trait.

  TILECHECK_FIELDS(test_case, key, pair, is_new)
};

/// The traits that have been seen. It is plain data, so that it can lie in memory that outlives a fuzzing child.
struct PlanTraits {
  static constexpr size_t kSlots = size_t{1} << 18;

  bool seen[kSlots];
  uint64_t offered;
  uint64_t sampled_thinly;
};

class PlanSampler {
 public:
  /// Appends the plans that it chooses to `file`. If that is empty, it does nothing. Borrows `traits`.
  PlanSampler(const std::string& file, const PlatformProfile& profile, PlanTraits& traits);

  /// Takes a case that was accepted and is in contract. A slow one is chosen only if it is the first of its pair.
  void Offer(const Case& bound_case, const Outcome& outcome, bool is_slow);

 private:
  bool Mark(uint64_t trait);
  bool MarkWords(const Plan& plan, Likelihood likelihood);

  Descriptor file_;
  uint64_t cores_;
  uint64_t ub_bytes_;
  PlanTraits& traits_;
};

/// Reads what a PlanSampler writes, while it does.
class SampledPlanReader {
 public:
  explicit SampledPlanReader(const std::string& file);

  /// The plans that have been added since the last call.
  std::vector<SampledPlan> ReadMore();

 private:
  Descriptor file_;
  std::string unread_;
};

}  // namespace tilecheck

// Which plans were run through an operator's kernel, and which were not.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "harness/model/case.h"
#include "harness/model/outcome.h"

namespace tilecheck {

/// "key 3 with float16, int32 -> float16". CANN compiles a kernel once for each such pair of tiling key and dtypes, so
/// a run of one pair says nothing about another.
std::string KernelPairOf(const Case& bound_case, const Outcome& outcome);

struct KernelTally {
  uint64_t ran = 0;
  uint64_t inexact = 0;
  uint64_t skipped = 0;
  uint64_t failed = 0;
  std::string first_inexact{};           ///< The reason of the first inexact run.
  std::set<std::string> skip_reasons{};  ///< The first few.
  std::set<std::string> failures{};      ///< The first few reasons why the kernel could not be built or started.
  std::string left_out{};                ///< How the user has turned the kernel check off, if they have.
  std::set<std::string> pairs_tried{};
  std::set<std::string> pairs_left{};  ///< Those that a search reached, and had no time for.
  /// The keys with a plan that ran exactly, or that ran exactly up to a fault.
  std::set<uint64_t> exact_keys{};
  std::map<uint64_t, std::string> inexact_keys{};  ///< The other keys that ran, each with its first reason.

  /// Counts the outcome's run of the kernel, if it has one. A plan that launches nothing is not counted.
  void Count(const Outcome& outcome);

  void Add(const KernelTally& more);

  TILECHECK_FIELDS(ran, inexact, skipped, failed, first_inexact, skip_reasons, failures, left_out, pairs_tried,
                   pairs_left, exact_keys, inexact_keys)
};

}  // namespace tilecheck

// What there is to check of an operator's kernel, and where its plans were run. kernel_state.h compares the two.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/model/kernel_tally.h"

namespace tilecheck {

/// A case of a case file whose run of the kernel was not exact.
struct InexactCase {
  std::string name{};
  uint64_t tiling_key = 0;
  std::string reason{};

  TILECHECK_FIELDS(name, tiling_key, reason)
};

struct KernelScope {
  std::set<uint64_t> keys{};       ///< The tiling keys that the kernel tests for by number.
  uint64_t key_count = 0;          ///< How many keys it declares, also if it declares them by templates. 0 if unknown.
  std::set<std::string> dtypes{};  ///< The OpDef's dtype columns, as DescribeColumn names them.
  std::set<std::string> dtypes_reached{};  ///< Those of `dtypes` with a plan that was given to the kernel.
  std::map<std::string, KernelTally> by_chip{};
  std::vector<InexactCase> inexact_cases{};

  TILECHECK_FIELDS(keys, key_count, dtypes, dtypes_reached, by_chip, inexact_cases)
};

}  // namespace tilecheck

// Runs a property under RapidCheck. RapidCheck stays in the `tilecheck` process; each case runs in the worker.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "fuzzers/search/properties/case_source.h"
#include "harness/contract/relations/relation.h"
#include "harness/model/reproducer.h"

namespace tilecheck {

struct SearchSettings {
  uint64_t seed = 1;
  int runs = 1000;        ///< How many cases the property must hold for.
  Relations relations{};  ///< By which likelier failures are preferred.
};

struct SearchResult {
  int passed = 0;
  /// Each rule of the property that fails, and the operator's crashes, each shrunk to a minimal case of the same
  /// failure. Their verdicts are only guessed.
  std::vector<Reproducer> failures{};
  /// Set, with advice, if nearly every case was discarded.
  std::string gave_up{};
};

/// Searches the property with this index in ListProperties. `reported` stands for the findings that
/// need no second report; those found here are added.
SearchResult SearchProperty(Worker& worker, uint32_t index, CaseSource& source, const SearchSettings& settings,
                            std::set<std::string>& reported);

}  // namespace tilecheck

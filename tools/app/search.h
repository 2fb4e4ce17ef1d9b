// The one way in which an operator is fuzzed on a chip, whichever command asks for it: gather seeds, search, confirm
// and shrink.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "tools/app/search_deadline.h"
#include "tools/app/session/test_subject.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// A search ends at the first of its limits. 0 is no limit.
struct SearchBudget {
  std::chrono::duration<double> time{};
  uint64_t runs = 0;
};

/// Is told each second, from another thread, how far the search of a chip has come, in a line for people.
using SearchListener = std::function<void(const std::string& line)>;

struct SearchRequest {
  uint64_t seed = 0;
  SearchBudget budget{};
  std::vector<Case> stored{};  ///< The corpus of earlier searches, which runs before the seeds.
  SearchListener progress{};
  /// Called before triage, which can take long, with what must not be lost if the process is ended.
  std::function<void(const Harvest&)> harvested{};
  std::filesystem::path out{};  ///< Gets the deepest rejection and the unjudged cases. Empty for a folder in the cache.
  bool sibling_chips = true;    ///< Whether the kernel is also tried on the other chips of the family.
  /// How long the kernel may still be built after the search. A build is kept, so only a first search takes this long.
  std::chrono::duration<double> time_for_builds = std::chrono::minutes(5);
  /// For a timed search that is one of several. Without it, a timed search has a deadline of its own.
  std::optional<SearchDeadline> deadline{};
  std::set<std::string> known{};  ///< The Finding::Signature() of each fault that has been reported already.
};

struct ChipSearch {
  SearchFigures figures{};
  std::vector<Case> corpus{};              ///< The cases that added coverage, seeds among them.
  std::vector<Case> stored_but_not_run{};  ///< What the budget did not reach of the stored corpus.
  std::vector<TrackedFinding> findings{};  ///< Confirmed and shrunk.
  Relations relations{};
  bool cut_short = false;  ///< The time, or an interruption, left some suspects without a verdict.
};

/// Adds to `result` its notes, its runs of the kernel, and what else it could not test. Once Interrupted(), it stops
/// searching and goes on to triage. Throws BuildError, or InputError for a bad seed or if there is neither an OpDef nor
/// a seed.
ChipSearch SearchChip(TestSubject& op, const PlatformProfile& chip, const SearchRequest& request,
                      OperatorResult& result);

/// Only the search itself, for a command that wants cases and no findings. Returns the accepted ones that added
/// coverage.
std::vector<Case> ExploreChip(TestSubject& op, const PlatformProfile& chip, const std::vector<Case>& seeds,
                              const GeneratorHints& hints, uint64_t seed, SearchBudget budget);

struct ChipShare {
  PlatformProfile chip;
  SearchRequest request;
};

/// Builds the operator for each of its chips, and shares the budget among those that build. The others are listed in
/// `result`. Throws the first chip's BuildError if none builds.
std::vector<ChipShare> ShareAmongChips(TestSubject& op, uint64_t seed, SearchBudget budget, OperatorResult& result);

/// Lists a chip on which the search accepted nothing, since that says nothing about the operator's plans.
void RequireAccepted(const SearchFigures& figures, OperatorResult& result);

}  // namespace tilecheck

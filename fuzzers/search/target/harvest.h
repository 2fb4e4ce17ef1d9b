// What a fuzzing run has turned up so far.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/model/case.h"
#include "harness/model/finding.h"

namespace tilecheck {

/// A case that reached new code.
struct CorpusEntry {
  Case test_case{};
  bool accepted = false;
  InputClass input_class = InputClass::kLegal;
  bool costly = false;  ///< It is slow to run.
  Likelihood likelihood = Likelihood::kTypical;
  uint32_t edges = 0;  ///< How far it got.

  TILECHECK_FIELDS(test_case, accepted, input_class, costly, likelihood, edges)
};

/// The rejected case that got furthest.
struct DeepestRejection {
  Case test_case{};
  uint32_t edges = 0;
  std::string reason{};           ///< Empty if the operator gave none.
  std::string location{};         ///< "file:line" of the error; triage fills it in from `stack` if none was logged.
  std::vector<uint64_t> stack{};  ///< The addresses of its last comparisons, the latest first.

  TILECHECK_FIELDS(test_case, edges, reason, location, stack)
};

/// A finding that is yet to be confirmed in a fresh process.
struct Suspect {
  Finding finding{};
  Case test_case{};
  bool shrunk = false;
  bool killed_process = false;  ///< Then `finding` says only that.
  uint64_t chip = 0;            ///< Which chip showed it: 0 for the search's own, else one of its siblings.
  uint64_t kernel_events = 0;   ///< What it took the kernel to show it.

  TILECHECK_FIELDS(finding, test_case, shrunk, killed_process, chip, kernel_events)
};

/// Stands in for Finding::Signature() inside the worker, which has code addresses and no source lines.
uint64_t FaultKey(const Finding& finding);

struct Harvest {
  std::vector<CorpusEntry> corpus{};
  std::map<uint64_t, std::vector<Suspect>> suspects{};  ///< By FaultKey.
  std::set<uint64_t> tiling_keys{};
  std::map<uint32_t, std::string> reasons{};  ///< Why cases were rejected, by the slot that counts them.
  /// For each dtype column that was refused many times before it was ever accepted, one of those cases.
  std::map<uint64_t, Case> refused_columns{};
  std::optional<DeepestRejection> deepest_rejection{};
  /// Runs of calls after which the operator refused the last one, although it had accepted that before.
  std::vector<std::vector<Case>> spoiling_calls{};

  /// Whether a suspect for this finding would add something. One on a likelier input always does, so that an
  /// out-of-contract case never hides a legal one.
  bool Wants(const Finding& finding) const;

  void Add(Harvest more);

  TILECHECK_FIELDS(corpus, suspects, tiling_keys, reasons, refused_columns, deepest_rejection, spoiling_calls)
};

}  // namespace tilecheck

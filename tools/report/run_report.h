// What happened in a run. Every report, and the exit status, is a function of it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fuzzers/search/target/fuzz_job.h"
#include "harness/model/outcome.h"
#include "tools/report/kernel_scope.h"
#include "tools/report/reach.h"
#include "tools/report/tracked_finding.h"

namespace tilecheck {

/// The values are the program's exit statuses.
enum class RunStatus : uint8_t { kClean = 0, kFailed = 1, kBadInput = 2, kIncomplete = 3 };

/// The status of a run that had both: bad input, then an incomplete run, then a failure.
RunStatus Worse(RunStatus a, RunStatus b);

/// Something that a run saw and did not test.
struct Untested {
  enum class What : uint8_t { kOperator, kChip, kCaseFile, kGolden, kProperty, kSeed, kKnownFinding, kCheck };

  What what = What::kOperator;
  std::string name{};    ///< The path, type or chip.
  std::string reason{};  ///< Holds no name, so that reports can put those with one reason together.
  /// The user named it, or it has cases or goldens. A run that is otherwise clean is then incomplete.
  bool required = false;
  std::string op{};  ///< The operator that it belongs to, if any.
  /// The state of the operator's kernel names it too, so a report that shows the state need not list it again.
  bool is_kernel_gap = false;

  bool operator==(const Untested&) const = default;
  TILECHECK_FIELDS(what, name, reason, required, op, is_kernel_gap)
};

std::string ToString(Untested::What what);
/// Throws InputError for an unknown name.
Untested::What ParseUntestedWhat(std::string_view name);

enum class GoldenVerdict : uint8_t { kMatches, kDiffers, kMissing, kRecorded, kNone };

/// One test of the gate, on one chip.
struct GateTest {
  enum class Kind : uint8_t {
    kCase,
    kProperty,  ///< One property over many cases.
    kSearch,    ///< Fuzzing, and the cases of the baseline.
    kRecheck,   ///< The cases of the baseline alone.
  };

  Kind kind = Kind::kCase;
  std::string name{};
  std::string profile{};
  Status status = Status::kAccepted;
  GoldenVerdict golden = GoldenVerdict::kNone;
  std::string golden_file{};
  std::vector<Difference> differences{};
  std::vector<Finding> findings{};  ///< Without those that the baseline excuses.
  std::string unsupported{};
  std::string details{};  ///< For a property: the smallest failing case and how to replay it, or why it gave up.
  /// It fails whatever its findings: the plan is not its golden, a property gave up, or two builds differ.
  bool mismatch = false;

  RunStatus ExitStatus() const;

  TILECHECK_FIELDS(kind, name, profile, status, golden, golden_file, differences, findings, unsupported, details,
                   mismatch)
};

std::string ToString(GateTest::Kind kind);
std::string ToString(GoldenVerdict verdict);

/// A golden whose case is gone.
struct Orphan {
  std::string file{};
  std::string name{};
  bool removed = false;

  TILECHECK_FIELDS(file, name, removed)
};

/// The figures of fuzzing one operator on one chip.
struct SearchFigures {
  std::string profile{};
  FuzzReport fuzzing{};  ///< Without its harvest.
  Reach reach{};
  std::vector<Progress> history{};  ///< In a campaign, this run and those before it.
  uint64_t seeds = 0;
  uint64_t corpus = 0;
  uint64_t unconfirmed = 0;              ///< Suspects that a fresh process did not show.
  std::vector<std::string> relations{};  ///< Those that real calls keep, as lines of text.
  /// Set if little was accepted, with the file that holds its case.
  std::optional<DeepestRejection> deepest_rejection{};
  std::string deepest_rejection_file{};
  KernelTally kernel{};

  TILECHECK_FIELDS(profile, fuzzing, reach, history, seeds, corpus, unconfirmed, relations, deepest_rejection,
                   deepest_rejection_file, kernel)
};

/// What the searches on all of an operator's chips come to together.
struct SearchTotals {
  uint64_t executions = 0;
  uint64_t accepted = 0;
  double seconds = 0;
  std::set<uint64_t> tiling_keys{};
};

/// One operator type; in a campaign, on one chip.
struct OperatorResult {
  std::string op{};
  std::string folder{};
  std::string title{};   ///< What reports call it.
  std::string source{};  ///< The file to point at for a finding that has no line of its own.
  std::string error{};   ///< Why it could not be tested.
  RunStatus error_status = RunStatus::kClean;
  std::vector<GateTest> tests{};
  std::vector<SearchFigures> searches{};
  std::vector<SourceCoverage> lines{};     ///< What the corpus runs on all the chips together, if lines were counted.
  std::vector<TrackedFinding> findings{};  ///< As MergeProfiles gives them, with the known and the fixed ones.
  std::vector<Orphan> orphans{};
  std::vector<std::string> notes{};
  std::vector<Untested> not_tested{};
  KernelTally kernel{};  ///< Of its cases and its searches together.
  KernelScope kernel_scope{};
  bool interrupted = false;  ///< Its tests were cut short.

  RunStatus ExitStatus() const;
  SearchTotals Totals() const;

  /// Each adds what is not there yet.
  void Note(const std::string& note);
  void LeaveUntested(Untested untested);

  TILECHECK_FIELDS(op, folder, title, source, error, error_status, tests, searches, lines, findings, orphans, notes,
                   not_tested, kernel, kernel_scope, interrupted)
};

struct RunReport {
  enum class Command : uint8_t { kCheck, kFuzz, kCampaign };

  Command command = Command::kCheck;
  std::filesystem::path root{};  ///< Source paths are shown relative to it.
  std::string started{};         ///< As "2026-01-31 22:00 UTC".
  std::string commit{};          ///< Of the work tree at `root`; empty if it is none.
  uint64_t seed = 0;
  uint64_t run = 0;  ///< A campaign's, counting from 1.
  std::vector<OperatorResult> operators{};
  std::vector<Untested> not_tested{};  ///< What belongs to none of `operators`.
  bool interrupted = false;

  RunStatus ExitStatus() const;
  /// "tilecheck", "tilecheck fuzz" or "tilecheck campaign, run 3".
  std::string Title() const;
  /// Of all operators, as MergeProfiles gives them.
  std::vector<TrackedFinding> AllFindings() const;
  /// Its own and those of its operators, each once, the required ones first.
  std::vector<Untested> AllUntested() const;
};

}  // namespace tilecheck

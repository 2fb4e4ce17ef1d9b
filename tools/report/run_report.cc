#include "tools/report/run_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/model/binary_codec.h"
#include "harness/model/enum_names.h"

namespace tilecheck {
namespace {

constexpr std::string_view kUntestedNames[] = {"operator", "chip", "case file",     "golden",
                                               "property", "seed", "known finding", "check"};

// What the parts of a run come to. Status 1 wins over a question or a gap, so that CI shows the failure.
class StatusSum {
 public:
  void Add(RunStatus status) { status_ = Worse(status_, status); }

  void Add(Effect effect) {
    if (effect == Effect::kFails) Add(RunStatus::kFailed);
    is_unsettled_ |= effect == Effect::kAsks;
  }

  void Add(const std::vector<Untested>& not_tested) {
    is_unsettled_ |= std::ranges::any_of(not_tested, &Untested::required);
  }

  void Add(const GateTest& test) {
    if (!test.unsupported.empty()) Add(RunStatus::kIncomplete);
    if (test.mismatch) Add(RunStatus::kFailed);
    for (const Finding& finding : test.findings) Add(finding.judgement.effect);
  }

  void Add(const OperatorResult& result) {
    Add(result.error_status);
    if (result.interrupted) Add(RunStatus::kIncomplete);
    Add(result.not_tested);
    for (const GateTest& test : result.tests) Add(test);
    for (const TrackedFinding& tracked : result.findings) {
      if (tracked.Fails()) Add(tracked.finding.judgement.effect);
    }
  }

  RunStatus Total() const { return status_ == RunStatus::kClean && is_unsettled_ ? RunStatus::kIncomplete : status_; }

 private:
  RunStatus status_ = RunStatus::kClean;
  bool is_unsettled_ = false;
};

template <class Part>
RunStatus StatusOfPart(const Part& part) {
  StatusSum sum;
  sum.Add(part);
  return sum.Total();
}

}  // namespace

RunStatus Worse(RunStatus a, RunStatus b) {
  return a == RunStatus::kBadInput || b == RunStatus::kBadInput ? RunStatus::kBadInput : std::max(a, b);
}

std::string ToString(Untested::What what) { return NameOfEnum(what, kUntestedNames); }

Untested::What ParseUntestedWhat(std::string_view name) {
  return ParseEnum<Untested::What>("thing", name, kUntestedNames);
}

std::string ToString(GateTest::Kind kind) {
  constexpr std::string_view kNames[] = {"case", "property", "search", "recheck"};
  return NameOfEnum(kind, kNames);
}

std::string ToString(GoldenVerdict verdict) {
  constexpr std::string_view kNames[] = {"matches", "differs", "missing", "recorded", "none"};
  return NameOfEnum(verdict, kNames);
}

RunStatus GateTest::ExitStatus() const { return StatusOfPart(*this); }

RunStatus OperatorResult::ExitStatus() const { return StatusOfPart(*this); }

SearchTotals OperatorResult::Totals() const {
  SearchTotals totals;
  for (const SearchFigures& search : searches) {
    totals.executions += search.fuzzing.counts.executions;
    totals.accepted += search.fuzzing.counts.accepted;
    totals.seconds += search.fuzzing.seconds;
    totals.tiling_keys.insert(search.reach.tiling_keys.begin(), search.reach.tiling_keys.end());
  }
  return totals;
}

void OperatorResult::Note(const std::string& note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(note);
}

void OperatorResult::LeaveUntested(Untested untested) {
  untested.op = op;
  if (std::ranges::count(not_tested, untested) == 0) not_tested.push_back(std::move(untested));
}

RunStatus RunReport::ExitStatus() const {
  StatusSum sum;
  if (interrupted) sum.Add(RunStatus::kIncomplete);
  sum.Add(not_tested);
  for (const OperatorResult& result : operators) sum.Add(result);
  return sum.Total();
}

std::string RunReport::Title() const {
  if (command == Command::kCampaign) return fmt::format("tilecheck campaign, run {}", run);
  return command == Command::kFuzz ? "tilecheck fuzz" : "tilecheck";
}

std::vector<TrackedFinding> RunReport::AllFindings() const {
  std::vector<TrackedFinding> findings;
  for (const OperatorResult& result : operators) std::ranges::copy(result.findings, std::back_inserter(findings));
  return MergeProfiles(findings);
}

std::vector<Untested> RunReport::AllUntested() const {
  std::vector<Untested> all;
  std::set<std::string> seen;
  const auto add = [&](const std::vector<Untested>& some, bool required) {
    std::ranges::copy_if(some, std::back_inserter(all), [&](const Untested& untested) {
      return untested.required == required && seen.insert(Encode(untested)).second;
    });
  };
  for (const bool required : {true, false}) {
    add(not_tested, required);
    for (const OperatorResult& result : operators) add(result.not_tested, required);
  }
  return all;
}

}  // namespace tilecheck

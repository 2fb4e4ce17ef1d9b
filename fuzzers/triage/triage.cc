#include "fuzzers/triage/triage.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/generation/shrink.h"
#include "harness/checks/state_leak.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

// Each costs a process.
constexpr size_t kMaxShrinkRuns = 150;
constexpr size_t kLeakSample = 48;
constexpr size_t kColumnsNamed = 4;

// Where a hang is interrupted depends on timing.
std::string GroupOf(const Finding& finding) {
  return finding.kind == FindingKind::kHang ? ToString(finding.kind) : finding.Signature();
}

std::optional<Finding> FindInGroup(const Outcome& outcome, const std::string& group) {
  const auto found = std::ranges::find(outcome.findings, group, GroupOf);
  return found == outcome.findings.end() ? std::nullopt : std::optional(*found);
}

std::map<std::string, std::vector<Suspect>> GroupSuspects(Worker& worker, const Harvest& harvest) {
  std::map<std::string, std::vector<Suspect>> groups;
  for (const auto& [key, suspects] : harvest.suspects) {
    for (Suspect suspect : suspects) {
      if (suspect.killed_process) {
        const Outcome alone = worker.Run(suspect.test_case);
        if (alone.status >= Status::kCrashed && !alone.findings.empty()) suspect.finding = alone.findings.back();
      }
      worker.Locate(suspect.finding);
      groups[GroupOf(suspect.finding)].push_back(std::move(suspect));
    }
  }
  for (auto& [group, suspects] : groups) {
    std::ranges::sort(suspects, {}, [](const Suspect& suspect) {
      return std::tuple(suspect.finding.input_class, suspect.finding.severity, Complexity(suspect.test_case));
    });
  }
  return groups;
}

std::optional<Reproducer> Confirm(Worker& worker, const OpSignature& signature, const Suspect& suspect) {
  const std::string group = GroupOf(suspect.finding);
  const Outcome alone = worker.Run(suspect.test_case);
  // The fuzzer's time limit is short. Given longer, what it took for a hang may exhaust memory or crash.
  if (suspect.finding.kind == FindingKind::kHang && alone.status == Status::kCrashed && !alone.findings.empty())
    return Reproducer{alone.findings.back(), {suspect.test_case}};
  std::optional<Finding> finding = FindInGroup(alone, group);
  if (!finding) return std::nullopt;
  // Every attempt to shrink a hang that succeeds takes the whole time limit.
  if (suspect.shrunk || finding->kind == FindingKind::kHang) return Reproducer{*finding, {suspect.test_case}};
  bool hung = false;
  const auto still_fails = [&](const Case& smaller) {
    if (hung) return false;
    const Outcome outcome = worker.Run(smaller);
    hung = outcome.status == Status::kTimeout;
    const auto again = FindInGroup(outcome, group);
    if (!again || Outranks(*finding, *again)) return false;
    finding = again;
    return true;
  };
  Case smallest = Shrink(suspect.test_case, signature, still_fails, kMaxShrinkRuns);
  return Reproducer{*finding, {std::move(smallest)}};
}

// Spread over the corpus, whose neighbours are alike.
std::vector<Case> LeakSample(const std::vector<CorpusEntry>& corpus) {
  std::vector<const Case*> usable;
  for (const CorpusEntry& entry : corpus) {
    if (entry.accepted && entry.input_class == InputClass::kLegal && !entry.costly) usable.push_back(&entry.test_case);
  }
  std::vector<Case> sample(std::min(usable.size(), kLeakSample));
  for (size_t i = 0; i < sample.size(); ++i) sample[i] = *usable[i * usable.size() / sample.size()];
  return sample;
}

std::optional<Reproducer> FindRefusedColumns(Worker& worker, const OpSignature& signature, const FuzzReport& report) {
  std::vector<std::string> names;
  const Case* example = nullptr;
  for (const auto& [column, refused] : report.harvest.refused_columns) {
    if (report.columns[column].accepted != 0) continue;
    names.push_back(DescribeColumn(signature, column));
    if (example == nullptr) example = &refused;
  }
  if (example == nullptr) return std::nullopt;
  const Outcome outcome = worker.Run(*example);
  if (outcome.status != Status::kRejected) return std::nullopt;
  const size_t count = names.size();
  if (count > kColumnsNamed) {
    names.resize(kColumnsNamed);
    names.push_back(fmt::format("and {} more", count - kColumnsNamed));
  }
  return Reproducer{
      {.kind = FindingKind::kDtypeNeverAccepted,
       .severity = Severity::kWarning,
       .message = fmt::format("the OpDef declares dtypes with which no case was accepted: {}", fmt::join(names, "; ")),
       .location = worker.TilingLocation()},
      {*example}};
}

}  // namespace

TriageResult Triage(Worker& worker, const OpSignature& signature, const FuzzReport& report) {
  TriageResult result;
  for (const auto& [group, suspects] : GroupSuspects(worker, report.harvest)) {
    std::optional<Reproducer> confirmed;
    for (size_t i = 0; i < suspects.size() && !confirmed; ++i) confirmed = Confirm(worker, signature, suspects[i]);
    if (confirmed) {
      result.reproducers.push_back(std::move(*confirmed));
    } else {
      ++result.unconfirmed;
    }
  }
  std::ranges::move(FindStateLeaks(worker, LeakSample(report.harvest.corpus)), std::back_inserter(result.reproducers));
  if (auto refused = FindRefusedColumns(worker, signature, report)) result.reproducers.push_back(std::move(*refused));
  return result;
}

std::optional<Finding> Reproduce(Worker& worker, const Reproducer& reproducer) {
  const Finding& saved = reproducer.finding;
  if (saved.kind == FindingKind::kStateLeak && reproducer.cases.size() > 1) {
    return CheckStateLeak(worker, reproducer.cases);
  }
  const Outcome outcome = worker.Run(reproducer.cases.back());
  if (!outcome.unsupported.empty()) {
    throw HarnessError(fmt::format("the case calls {}, which tilecheck does not implement", outcome.unsupported));
  }
  if (!outcome.incomplete.empty()) throw InputError(outcome.incomplete);
  if (saved.kind == FindingKind::kDtypeNeverAccepted) {
    return outcome.status == Status::kRejected ? std::optional(saved) : std::nullopt;
  }
  if (auto same = FindInGroup(outcome, GroupOf(saved))) return same;
  const auto moved = std::ranges::find_if(outcome.findings, [&](const Finding& finding) {
    return finding.kind == saved.kind && finding.subject == saved.subject && finding.function == saved.function;
  });
  return moved == outcome.findings.end() ? std::nullopt : std::optional(*moved);
}

bool ComesFirst(const Finding& finding, const Finding& other) {
  const auto order = [](const Finding& f) { return std::tuple(!f.Gates(), f.severity, f.input_class, f.Signature()); };
  return order(finding) < order(other);
}

}  // namespace tilecheck

#include "fuzzers/triage/triage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fuzzers/generation/shrink.h"
#include "fuzzers/triage/confirm.h"
#include "harness/checks/state_leak.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

constexpr size_t kLeakSample = 48;
constexpr size_t kColumnsNamed = 4;

std::map<std::string, std::vector<Suspect>> GroupSuspects(Worker& worker, const Harvest& harvest) {
  std::map<std::string, std::vector<Suspect>> groups;
  for (const auto& [key, suspects] : harvest.suspects) {
    for (Suspect suspect : suspects) {
      if (suspect.killed_process) {
        const Outcome alone = worker.Run(suspect.test_case);
        if (alone.status >= Status::kCrashed && !alone.findings.empty()) suspect.finding = alone.findings.back();
      }
      worker.Locate(suspect.finding);
      groups[FaultOf(suspect.finding)].push_back(std::move(suspect));
    }
  }
  for (auto& [group, suspects] : groups) {
    std::ranges::sort(suspects, {}, [](const Suspect& suspect) {
      const Finding& it = suspect.finding;
      return std::tuple(!it.Gates(), it.likelihood, it.input_class, it.severity, Complexity(suspect.test_case));
    });
  }
  return groups;
}

// Spread over the corpus, whose neighbours are alike.
std::vector<Case> LeakSample(const std::vector<CorpusEntry>& corpus, Likelihood least_likely) {
  std::vector<const Case*> usable;
  for (const CorpusEntry& entry : corpus) {
    if (entry.accepted && entry.input_class == InputClass::kLegal && !entry.costly && entry.likelihood <= least_likely)
      usable.push_back(&entry.test_case);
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

// A leak is as likely as the least likely of its calls.
void RateCalls(Worker& worker, const Relations& relations, Reproducer& reproducer) {
  Finding& finding = reproducer.finding;
  finding.likelihood = Likelihood::kTypical;
  for (const Case& call : reproducer.cases) {
    Outcome outcome = worker.Run(call, Depth::kQuick);
    outcome.findings.push_back({.kind = finding.kind, .input_class = outcome.input_class});
    Rate(relations, call, outcome);
    if (outcome.likelihood <= finding.likelihood) continue;
    finding.likelihood = outcome.likelihood;
    finding.likelihood_reason = outcome.findings.back().likelihood_reason;
  }
}

// Typical calls are tried alone first, so that a leak between them is not reported with an odd one.
std::vector<Reproducer> FindLeaks(Worker& worker, const Harvest& harvest) {
  std::vector<Reproducer> leaks = FindStateLeaks(worker, LeakSample(harvest.corpus, Likelihood::kMalformed));
  if (!leaks.empty()) {
    std::vector<Reproducer> typical = FindStateLeaks(worker, LeakSample(harvest.corpus, Likelihood::kTypical));
    if (!typical.empty() && typical.back().finding.severity <= leaks.back().finding.severity)
      leaks = std::move(typical);
  }
  for (const std::vector<Case>& calls : harvest.spoiling_calls) {
    std::optional<Reproducer> refusal = FindLastingRefusal(worker, calls);
    if (!refusal) continue;
    leaks.push_back(std::move(*refusal));
    break;
  }
  return leaks;
}

std::optional<DeepestRejection> LocateDeepestRejection(Worker& worker, const FuzzReport& report) {
  std::optional<DeepestRejection> deepest = report.harvest.deepest_rejection;
  if (deepest && deepest->location.empty()) {
    Finding last_comparison{.stack = deepest->stack};
    worker.Locate(last_comparison);
    deepest->location = last_comparison.location;
  }
  return deepest;
}

}  // namespace

Relations LearnRelations(Worker& worker, const OpSignature& signature, const RelationSources& sources) {
  // A warm process that has once refused an accepted case is spoiled, and only a fresh one can be believed.
  std::optional<Case> known_good;
  bool spoiled = false;
  return LearnRelations(signature, sources, [&](const Case& bound_case) {
    if (spoiled) return worker.Run(bound_case, Depth::kQuick);
    Outcome outcome = worker.RunWarm(bound_case, Depth::kQuick);
    if (outcome.Accepted()) known_good = bound_case;
    if (outcome.status != Status::kRejected || !known_good) return outcome;
    spoiled = !worker.RunWarm(*known_good, Depth::kQuick).Accepted();
    return spoiled ? worker.Run(bound_case, Depth::kQuick) : outcome;
  });
}

TriageResult Triage(Worker& worker, const OpSignature& signature, const PlatformProfile& profile,
                    const FuzzReport& report, RelationSources sources) {
  for (const CorpusEntry& entry : report.harvest.corpus) {
    if (entry.accepted && !entry.costly) sources.found.push_back(entry.test_case);
  }
  TriageResult result{.relations = LearnRelations(worker, signature, sources)};
  const GeneratorHints hints{.relations = result.relations, .model = sources.model};
  const Confirmer confirmer{worker, signature, profile, hints};
  for (const auto& [fault, suspects] : GroupSuspects(worker, report.harvest)) {
    if (std::optional<Reproducer> confirmed = confirmer.Confirm(suspects)) {
      result.reproducers.push_back(std::move(*confirmed));
    } else {
      ++result.unconfirmed;
    }
  }
  std::vector<Reproducer> others = FindLeaks(worker, report.harvest);
  if (auto refused = FindRefusedColumns(worker, signature, report)) others.push_back(std::move(*refused));
  for (Reproducer& other : others) {
    RateCalls(worker, result.relations, other);
    result.reproducers.push_back(std::move(other));
  }
  result.deepest_rejection = LocateDeepestRejection(worker, report);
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
  if (auto same = FindFault(outcome, FaultOf(saved))) return same;
  const auto moved = std::ranges::find_if(outcome.findings, [&](const Finding& finding) {
    return finding.kind == saved.kind && finding.subject == saved.subject && finding.function == saved.function;
  });
  return moved == outcome.findings.end() ? std::nullopt : std::optional(*moved);
}

bool ComesFirst(const Finding& finding, const Finding& other) {
  const auto order = [](const Finding& f) {
    return std::tuple(!f.Gates(), f.likelihood, f.severity, f.input_class, f.Signature());
  };
  return order(finding) < order(other);
}

}  // namespace tilecheck

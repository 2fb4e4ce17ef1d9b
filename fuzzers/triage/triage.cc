#include "fuzzers/triage/triage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fuzzers/generation/shrink.h"
#include "fuzzers/triage/confirm.h"
#include "fuzzers/triage/fault_trial.h"
#include "fuzzers/triage/shared_causes.h"
#include "harness/checks/state_leak.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/isolation/interrupt.h"
#include "harness/model/error.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

constexpr size_t kLeakSample = 48;
constexpr size_t kColumnsNamed = 4;
constexpr std::chrono::milliseconds kTimeToNameCauses{700};

constexpr size_t kMaxCasesComparedWithPattern = 400;

using SuspectsByFault = std::map<std::string, std::vector<Suspect>>;

void AddHostSuspects(Worker& worker, const Harvest& harvest, SuspectsByFault& faults) {
  for (const auto& [key, suspects] : harvest.suspects) {
    for (Suspect suspect : suspects) {
      if (suspect.killed_process) {
        const Outcome alone = worker.Run(suspect.test_case);
        if (alone.status >= Status::kCrashed && !alone.findings.empty()) suspect.finding = alone.findings.back();
      }
      worker.Locate(suspect.finding);
      faults[suspect.finding.Signature()].push_back(std::move(suspect));
    }
  }
}

// The search runs one build of the operator, and this fault takes two. So the likeliest cases of its corpus are tried.
void AddUninitialisedSuspects(const CaseJudge& judge, const std::vector<CorpusEntry>& corpus, SuspectsByFault& faults) {
  std::vector<const CorpusEntry*> entries;
  for (const CorpusEntry& entry : corpus) {
    if (entry.accepted && !entry.costly) entries.push_back(&entry);
  }
  std::ranges::sort(entries, {},
                    [](const CorpusEntry* entry) { return std::tuple(entry->likelihood, entry->input_class, entry); });
  entries.resize(std::min(entries.size(), kMaxCasesComparedWithPattern));
  const Effort effort = EffortToShow({.kind = FindingKind::kUninitialised});
  for (size_t i = 0; i < entries.size() && !Interrupted(); ++i) {
    Outcome outcome = judge.ItsObserver().Observe(entries[i]->test_case, effort);
    Rate(judge.Known().relations, entries[i]->test_case, outcome);
    for (const Finding& finding : outcome.findings) {
      if (finding.kind == FindingKind::kUninitialised)
        faults[finding.Signature()].push_back({finding, entries[i]->test_case});
    }
  }
}

// The new faults that seem to matter most come first, but a hang comes last, since it takes longest to confirm.
void AddInOrderOfPromise(const TriageSubject& subject, SuspectsByFault by_fault, std::vector<Confirmation>& faults) {
  for (auto& [signature, suspects] : by_fault) {
    std::ranges::sort(suspects, {}, [](const Suspect& it) {
      return std::tuple(Importance(it.finding), it.test_case.generated, it.chip, Complexity(it.test_case));
    });
    faults.emplace_back(subject, std::move(suspects));
  }
  std::ranges::sort(faults, {}, [&](const Confirmation& fault) {
    const Finding& first = fault.MostPromising().finding;
    return std::tuple(subject.known.contains(first.Signature()), first.kind == FindingKind::kHang, Importance(first),
                      first.Signature());
  });
}

// Does one step of triage, and returns whether there was time for it.
bool InTime(const TriageSubject& subject, const std::function<void()>& step) {
  if (subject.time_left().count() <= 0) return false;
  try {
    step();
    return true;
  } catch (const OutOfTime&) {
    return false;
  } catch (const HarnessError&) {
    // An interruption ends a slow call, or a compiler, with an error.
    if (!Interrupted()) throw;
    return false;
  }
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

TriageResult Triage(const TriageSubject& subject, const FuzzReport& report,
                    const std::vector<Suspect>& kernel_suspects) {
  const CaseJudge& judge = subject.judge_on(0);
  Observer& observer = judge.ItsObserver();
  TriageResult result;
  SuspectsByFault suspects;
  try {
    result.deepest_rejection = LocateDeepestRejection(observer.Host(), report);
    AddHostSuspects(observer.Host(), report.harvest, suspects);
  } catch (const HarnessError&) {
    if (!Interrupted()) throw;
  }
  for (const Suspect& suspect : kernel_suspects) suspects[suspect.finding.Signature()].push_back(suspect);
  std::vector<Confirmation> faults;
  AddInOrderOfPromise(subject, std::move(suspects), faults);
  for (Confirmation& fault : faults) {
    if (fault.MostPromising().finding.kind != FindingKind::kHang) InTime(subject, [&] { fault.Confirm(); });
  }

  SuspectsByFault unset;
  const bool looked_for_unset = InTime(subject, [&] { AddUninitialisedSuspects(judge, report.harvest.corpus, unset); });
  AddInOrderOfPromise(subject, std::move(unset), faults);
  std::vector<ConfirmedFault> of_several_calls;
  result.corpus_was_examined =
      InTime(subject,
             [&] {
               std::vector<Reproducer> others = FindLeaks(observer.Host(), report.harvest);
               if (auto refused = FindRefusedColumns(observer.Host(), observer.Signature(), report))
                 others.push_back(std::move(*refused));
               for (const Reproducer& other : others)
                 of_several_calls.push_back({{judge.JudgeCalls(other), other.cases}});
             }) &&
      looked_for_unset;
  for (Confirmation& fault : faults) InTime(subject, [&] { fault.Confirm(); });
  for (Confirmation& fault : faults) {
    if (subject.time_left() > kTimeToNameCauses) InTime(subject, [&] { fault.Polish(); });
  }

  for (const Confirmation& fault : faults) {
    if (std::optional<ConfirmedFault> confirmed = fault.Result()) {
      result.confirmed.push_back(std::move(*confirmed));
    } else if (fault.IsRefuted()) {
      ++result.unconfirmed;
    } else if (!subject.known.contains(fault.MostPromising().finding.Signature())) {
      result.unjudged.push_back(fault.MostPromising());
    }
  }
  if (!Interrupted()) NameSharedCauses(subject, result.confirmed);
  std::ranges::move(of_several_calls, std::back_inserter(result.confirmed));
  return result;
}

}  // namespace tilecheck

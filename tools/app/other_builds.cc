#include "tools/app/other_builds.h"

#include <algorithm>
#include <set>

#include "fuzzers/generation/shrink.h"
#include "harness/checks/uninitialised.h"
#include "harness/contract/relations/likelihood.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxCasesComparedWithPattern = 400;
constexpr size_t kMaxPatternShrinkRuns = 150;

std::vector<const CorpusEntry*> LikeliestAccepted(const std::vector<CorpusEntry>& corpus) {
  std::vector<const CorpusEntry*> entries;
  for (const CorpusEntry& entry : corpus) {
    if (entry.accepted && !entry.costly) entries.push_back(&entry);
  }
  std::ranges::sort(entries, {},
                    [](const CorpusEntry* entry) { return std::tuple(entry->likelihood, entry->input_class, entry); });
  entries.resize(std::min(entries.size(), kMaxCasesComparedWithPattern));
  return entries;
}

}  // namespace

void ConfirmHang(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Finding& finding) {
  // A property's code is in the instrumented build alone.
  if (finding.kind != FindingKind::kHang || finding.message.starts_with("in a property")) return;
  const Status status = op.Open(chip, Flavour::kOptimised).worker->Run(bound_case, Depth::kQuick).status;
  if (status > Status::kRejected) return;
  finding.severity = Severity::kWarning;
  finding.message = "the call takes longer than --timeout with instrumentation, but returns in time without it";
}

void ConsultOtherBuilds(TestSubject& op, const PlatformProfile& chip, const Case& bound_case, Outcome& outcome) {
  for (Finding& finding : outcome.findings) ConfirmHang(op, chip, bound_case, finding);
  if (!outcome.Accepted()) return;
  Worker& patterned = *op.Open(chip, Flavour::kPatterned).worker;
  if (auto finding = FindUninitialised(*op.Open(chip).worker, patterned, bound_case, outcome)) {
    outcome.findings.push_back(std::move(*finding));
    RateGivenCase(DefaultsOnly(op.Open(chip).signature), bound_case, outcome);
  }
}

Outcome RunWithAllChecks(TestSubject& op, const PlatformProfile& chip, const Case& bound_case) {
  Outcome outcome = op.Open(chip).worker->Run(bound_case);
  ConsultOtherBuilds(op, chip, bound_case, outcome);
  return outcome;
}

std::vector<Reproducer> FindUninitialisedInCorpus(TestSubject& op, const PlatformProfile& chip,
                                                  const std::vector<CorpusEntry>& corpus, const Relations& relations) {
  const std::vector<const CorpusEntry*> entries = LikeliestAccepted(corpus);
  if (entries.empty()) return {};
  Worker& patterned = *op.Open(chip, Flavour::kPatterned).worker;
  const Instance& instance = op.Open(chip);
  const auto run_warm = [&](const Case& bound_case) {
    Outcome outcome = instance.worker->RunWarm(bound_case, Depth::kThorough);
    Rate(relations, bound_case, outcome);
    return outcome;
  };
  const auto suspect = [&](const Case& bound_case) -> std::optional<Finding> {
    const Outcome usual = run_warm(bound_case);
    if (!usual.Accepted()) return std::nullopt;
    return CompareWithPatterned(usual, patterned.RunWarm(bound_case, Depth::kQuick));
  };
  std::vector<Reproducer> found;
  std::set<std::string> subjects;
  for (const CorpusEntry* entry : entries) {
    const std::optional<Finding> first = suspect(entry->test_case);
    if (!first || !subjects.insert(first->subject).second) continue;
    const auto still_shows = [&](const Case& smaller) {
      const std::optional<Finding> again = suspect(smaller);
      return again && again->subject == first->subject && !Outranks(*first, *again);
    };
    const Case smallest = Shrink(entry->test_case, instance.signature, still_shows, kMaxPatternShrinkRuns);
    Outcome outcome = run_warm(smallest);
    const std::optional<Finding> confirmed = FindUninitialised(*instance.worker, patterned, smallest, outcome);
    if (!confirmed) continue;
    outcome.findings.push_back(*confirmed);
    Rate(relations, smallest, outcome);
    found.push_back({outcome.findings.back(), {smallest}});
  }
  return found;
}

}  // namespace tilecheck

#include "tools/app/known_findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/app/kernel_runs.h"
#include "tools/app/tracking.h"

namespace tilecheck {
namespace {

// A test passes once its gating findings are all known, unless it timed out or its plan has changed.
void Excuse(GateTest& test, const Finding& known) {
  if (test.status == Status::kTimeout) return;
  std::erase_if(test.findings, [&](const Finding& finding) { return finding.Signature() == known.Signature(); });
  const bool golden_fails = test.golden == GoldenVerdict::kDiffers ||
                            (test.golden == GoldenVerdict::kMissing && test.status != Status::kCrashed);
  if (test.verdict != RunStatus::kFailed || golden_fails || std::ranges::any_of(test.findings, &Finding::Gates)) return;
  test.verdict = RunStatus::kClean;
  test.details.clear();
}

TrackedFinding AsFixed(const BaselineEntry& entry, const std::string& folder) {
  return {.identity = entry.identity,
          .finding = {.kind = ParseFindingKind(entry.identity.kind),
                      .message = entry.message,
                      .subject = entry.identity.subject,
                      .function = entry.identity.function},
          .standing = Standing::kFixed,
          .folder = folder,
          .profiles = {entry.profile}};
}

}  // namespace

bool KnownFindings::HasCasesFor(const std::string& chip) const {
  return std::ranges::any_of(entries_,
                             [&](const BaselineEntry& entry) { return entry.profile == chip && !entry.cases.empty(); });
}

bool KnownFindings::HasKernelCasesFor(const std::string& chip) const {
  return std::ranges::any_of(entries_, [&](const BaselineEntry& entry) {
    return entry.profile == chip && IsKernelKind(ParseFindingKind(entry.identity.kind));
  });
}

std::vector<TrackedFinding> KnownFindings::RecheckOn(TestSubject& op, const PlatformProfile& chip) {
  std::vector<TrackedFinding> shown;
  for (const BaselineEntry& entry : entries_) {
    if (entry.profile != chip.name) continue;
    if (!CanShow(op, chip, entry.identity, entry.cases)) {
      cannot_show_.insert(entry.identity.Id());
    } else if (!entry.cases.empty()) {
      std::vector<Identity>& identities = evidence_[entry.identity.Id()];
      for (TrackedFinding& tracked : Recheck(op, chip, entry.cases)) {
        identities.push_back(tracked.identity);
        shown.push_back(std::move(tracked));
      }
    }
  }
  return shown;
}

Baseline KnownFindings::Apply(GateRun& run, bool accept_all, bool own_cases_ran) const {
  std::vector<GateRun::Found*> gating;
  std::vector<Identity> identities;
  for (GateRun::Found& found : run.found) {
    // A known finding that is merely below this run's gate is not fixed.
    Finding at_full_gate = found.tracked.finding;
    at_full_gate.below_gate = false;
    if (!at_full_gate.Gates()) continue;
    gating.push_back(&found);
    identities.push_back(found.tracked.identity);
  }
  const std::vector<const BaselineEntry*> matches = MatchBaseline(entries_, identities, evidence_);
  std::map<std::string, BaselineEntry> current;
  for (size_t i = 0; i < gating.size(); ++i) {
    TrackedFinding& tracked = gating[i]->tracked;
    const BaselineEntry* match = matches[i];
    BaselineEntry entry{folder_, identities[i], tracked.profiles[0], tracked.finding.message, tracked.cases};
    // An entry that still holds stays as it is, so that the file changes only when the findings do.
    if (match != nullptr && match->identity.Id() == entry.identity.Id() && evidence_.contains(entry.identity.Id()) &&
        !evidence_.at(entry.identity.Id()).empty()) {
      entry = *match;
    }
    if (match != nullptr) entry.comment = match->comment;
    BaselineEntry& slot = current.try_emplace(identities[i].Id(), entry).first->second;
    if (slot.cases.empty() && !entry.cases.empty()) slot = std::move(entry);
    if (match == nullptr && !accept_all) continue;
    tracked.standing = Standing::kKnown;
    tracked.excused = true;
    Excuse(run.result.tests[gating[i]->test], tracked.finding);
  }
  Baseline updated;
  for (const BaselineEntry& entry : entries_) {
    if (std::ranges::count(matches, &entry) != 0) continue;
    const std::string id = entry.identity.Id();
    const bool tried =
        entry.cases.empty() ? own_cases_ran && run.chips.contains(entry.profile) : evidence_.contains(id);
    if (tried && !cannot_show_.contains(id)) {
      run.result.findings.push_back(AsFixed(entry, run.result.folder));
      continue;
    }
    updated.push_back(entry);
    run.result.LeaveUntested({Untested::What::kKnownFinding, fmt::format("{} {}", entry.identity.kind, id),
                              !cannot_show_.contains(id) ? "its chip or its case is not in this run"
                              : IsKernelKind(ParseFindingKind(entry.identity.kind))
                                  ? "the kernel was not run"
                                  : "its property is not in this run"});
  }
  for (auto& [id, entry] : current) updated.push_back(std::move(entry));
  return updated;
}

}  // namespace tilecheck

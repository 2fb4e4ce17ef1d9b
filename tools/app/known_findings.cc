#include "tools/app/known_findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/verdict/judge.h"
#include "tools/app/clean_cases.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/recheck.h"
#include "tools/app/seeds.h"
#include "tools/app/tracking.h"

namespace tilecheck {
namespace {

bool SameCalls(const std::vector<Case>& one, const std::vector<Case>& other) {
  const auto call = [](const Case& it) { return std::tie(it.inputs, it.outputs, it.attrs); };
  return std::ranges::equal(one, other, {}, call, call);
}

// Whether the entry was written with this very test failing.
bool HasSeen(const BaselineEntry& entry, const GateTest& test, const TrackedFinding& tracked) {
  return test.kind != GateTest::Kind::kCase || !entry.failing_cases || entry.failing_cases->contains(test.name) ||
         (!entry.cases.empty() && SameCalls(entry.cases, tracked.cases));
}

// A missing check is of interest to a baseline only under a gate that counts it.
bool BelongsInBaseline(const Finding& finding) {
  return finding.Gates() || finding.judgement.verdict <= Verdict::kQuestion;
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

Baseline KnownFindings::EntriesOn(const std::string& chip) const {
  Baseline entries = entries_;
  std::erase_if(entries, [&](const BaselineEntry& entry) { return entry.profile != chip; });
  return entries;
}

std::vector<TrackedFinding> KnownFindings::FindSpread(TestSubject& op, const PlatformProfile& chip,
                                                      const std::vector<Case>& own_cases) {
  const Baseline entries = EntriesOn(chip.name);
  if (entries.empty()) return {};
  std::vector<Case> witnesses = own_cases;
  for (const BaselineEntry& entry : entries) std::ranges::copy(entry.clean_cases, std::back_inserter(witnesses));
  std::vector<TrackedFinding> spread;
  for (size_t i = 0; i < witnesses.size(); ++i) {
    for (const Case& bound : ThoseThatBind({witnesses[i]}, op.Open(chip).signature)) {
      for (const TrackedFinding& tracked : KnownFaultsIn(op, chip, entries, bound)) {
        const auto entry =
            std::ranges::find_if(entries, [&](const auto& it) { return it.identity.IsRenamed(tracked.identity); });
        const bool was_seen = i < own_cases.size() && HasSeen(*entry, {.name = witnesses[i].name}, tracked);
        if (was_seen || !tracked.finding.Gates()) continue;
        evidence_[entry->identity.Id()].clear();
        spread.push_back(tracked);
      }
    }
  }
  return spread;
}

std::vector<TrackedFinding> KnownFindings::RecheckOn(TestSubject& op, const PlatformProfile& chip, KernelTally& kernel,
                                                     const std::vector<Case>& own_cases) {
  std::vector<TrackedFinding> shown;
  for (const BaselineEntry& entry : EntriesOn(chip.name)) {
    Rechecked rechecked = Recheck(op, chip, entry.identity, entry.cases);
    kernel.Add(rechecked.kernel);
    if (!rechecked.why_not_tried.empty()) {
      not_tried_[entry.identity.Id()] = rechecked.why_not_tried;
    } else if (!entry.cases.empty()) {
      std::vector<Identity>& identities = evidence_[entry.identity.Id()];
      for (const TrackedFinding& tracked : rechecked.shown) identities.push_back(tracked.identity);
    }
    std::ranges::move(rechecked.shown, std::back_inserter(shown));
  }
  // A fault that has spread is shown by the case that it has spread to, so those go first.
  std::vector<TrackedFinding> all = FindSpread(op, chip, own_cases);
  std::ranges::move(shown, std::back_inserter(all));
  return all;
}

BaselineEntry KnownFindings::EntryFor(const GateRun::Found& found, const BaselineEntry* match,
                                      const GateRun& run) const {
  const TrackedFinding& tracked = found.tracked;
  const std::string id = tracked.identity.Id();
  BaselineEntry entry{folder_, tracked.identity, tracked.profiles[0], tracked.finding.message, tracked.cases};
  const auto namesake = std::ranges::find(entries_, id, [](const BaselineEntry& it) { return it.identity.Id(); });
  const BaselineEntry* before = match != nullptr ? match : namesake != entries_.end() ? &*namesake : nullptr;
  // An entry that still holds stays as it is, so that the file changes only when the findings do.
  if (match != nullptr && match->identity.Id() == id && evidence_.contains(id)) entry = *match;
  if (before != nullptr) entry.comment = before->comment;
  // Of the cases that failed before, this run speaks only for those that it ran.
  entry.failing_cases =
      before != nullptr ? before->failing_cases.value_or(std::set<std::string>{}) : std::set<std::string>{};
  for (const GateTest& test : run.result.tests) {
    if (test.kind == GateTest::Kind::kCase) entry.failing_cases->erase(test.name);
  }
  return entry;
}

Baseline KnownFindings::Apply(GateRun& run, bool accept_all, bool own_cases_ran) const {
  // A known finding that is merely below this run's gate is not fixed.
  std::vector<GateRun::Found*> harmful;
  std::vector<Identity> identities;
  for (GateRun::Found& found : run.found) {
    if (!MayDoHarm(found.tracked.finding)) continue;
    harmful.push_back(&found);
    identities.push_back(found.tracked.identity);
  }

  const std::vector<const BaselineEntry*> matches = MatchBaseline(entries_, identities, evidence_);
  std::map<std::string, BaselineEntry> current;
  for (size_t i = 0; i < harmful.size(); ++i) {
    TrackedFinding& tracked = harmful[i]->tracked;
    GateTest& test = run.result.tests[harmful[i]->test];
    if (matches[i] == nullptr && !BelongsInBaseline(tracked.finding)) continue;
    BaselineEntry& entry =
        current.try_emplace(identities[i].Id(), EntryFor(*harmful[i], matches[i], run)).first->second;
    if (entry.cases.empty()) entry.cases = tracked.cases;
    if (test.kind == GateTest::Kind::kCase) entry.failing_cases->insert(test.name);
    if (!accept_all && (matches[i] == nullptr || !HasSeen(*matches[i], test, tracked))) continue;
    tracked.standing = Standing::kKnown;
    tracked.excused = true;
    // A call that hangs holds up every run, so its test goes on failing.
    if (test.status == Status::kTimeout) continue;
    std::erase_if(test.findings, [&](const Finding& it) { return it.Signature() == tracked.finding.Signature(); });
  }

  Baseline updated;
  for (const BaselineEntry& entry : entries_) {
    const std::string id = entry.identity.Id();
    if (std::ranges::count(matches, &entry) != 0 || current.contains(id)) continue;
    const bool tried =
        entry.cases.empty() ? own_cases_ran && run.chips.contains(entry.profile) : evidence_.contains(id);
    if (tried && !not_tried_.contains(id)) {
      run.result.findings.push_back(AsFixed(entry, run.result.folder));
      continue;
    }
    updated.push_back(entry);
    run.result.LeaveUntested({Untested::What::kKnownFinding, fmt::format("{} {}", entry.identity.kind, id),
                              not_tried_.contains(id) ? not_tried_.at(id) : "its chip or its case is not in this run"});
  }
  for (auto& [id, entry] : current) updated.push_back(std::move(entry));
  return updated;
}

void KnownFindings::AddCleanCases(TestSubject& op, const GateRun& run, Baseline& updated) const {
  for (const auto& [name, chip] : run.chips) {
    Baseline on_chip;
    std::ranges::copy_if(updated, std::back_inserter(on_chip), [&](const auto& it) { return it.profile == chip.name; });
    if (on_chip.empty()) continue;
    std::vector<Case> earlier;
    for (const BaselineEntry& entry : EntriesOn(name))
      std::ranges::copy(entry.clean_cases, std::back_inserter(earlier));
    std::vector<Case> clean = ChooseCleanCases(op, chip, on_chip, earlier);
    for (BaselineEntry& entry : updated) {
      if (entry.profile == name) entry.clean_cases = std::exchange(clean, {});
    }
  }
}

}  // namespace tilecheck

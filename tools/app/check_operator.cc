#include "tools/app/check_operator.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/files/text_file.h"
#include "harness/isolation/interrupt.h"
#include "tools/app/golden_tests.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/known_findings.h"
#include "tools/app/property_tests.h"
#include "tools/app/tracking.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

void SearchAndRecheck(TestSubject& op, const GateSettings& settings, KnownFindings& known, GateRun& run) {
  std::map<std::string, PlatformProfile> to_recheck = run.chips;
  const bool has_chips = settings.Fuzzes() || !settings.baseline.empty();
  for (const PlatformProfile& chip : has_chips ? op.Chips().chips : std::vector<PlatformProfile>{}) {
    if (known.HasCasesFor(chip.name)) to_recheck.emplace(chip.name, chip);
    // A search of the kernel tries these too, and may have found a fault that only one of them shows.
    for (const PlatformProfile& sibling : SiblingChips(chip)) {
      if (known.HasKernelCasesFor(sibling.name)) to_recheck.emplace(sibling.name, sibling);
    }
  }
  if (settings.Fuzzes() && !op.Folder().IsProgram()) {
    const uint64_t seed = op.Spec().seed.value_or(kDefaultGateSeed);
    for (auto& [chip, request] : ShareAmongChips(op, seed, settings.fuzzing, run.result)) {
      if (Interrupted()) return;
      request.progress = [&](const std::string& line) { op.ItsBackend().ShowHeadway(op.Type() + " on " + line); };
      std::vector<TrackedFinding> shown = known.RecheckOn(op, chip, run.result.kernel);
      to_recheck.erase(chip.name);
      request.time_for_builds =
          settings.time_for_builds - request.budget.time - (std::chrono::steady_clock::now() - run.start);
      for (const TrackedFinding& tracked : run.result.findings) request.known.insert(tracked.finding.Signature());
      for (const TrackedFinding& tracked : shown) request.known.insert(tracked.finding.Signature());
      ChipSearch search = SearchChip(op, chip, request, run.result);
      std::ranges::move(search.findings, std::back_inserter(shown));
      if (!Interrupted()) RequireAccepted(search.figures, run.result);
      const FuzzCounts& counts = search.figures.fuzzing.counts;
      run.result.Note(fmt::format("fuzzed {} on {}, of which {} were accepted", Counted(counts.executions, "case"),
                                  chip.name, counts.accepted));
      run.result.searches.push_back(std::move(search.figures));
      run.Add({.kind = GateTest::Kind::kSearch, .name = "fuzz"}, chip, std::move(shown));
    }
  }
  for (const auto& [name, chip] : to_recheck) {
    if (Interrupted()) return;
    std::vector<TrackedFinding> shown = known.RecheckOn(op, chip, run.result.kernel);
    if (known.HasCasesFor(name))
      run.Add({.kind = GateTest::Kind::kRecheck, .name = "baseline"}, chip, std::move(shown));
  }
}

void ListChipsWithoutTests(const TestSubject& op, GateRun& run) {
  const ChipChoice* choice = nullptr;
  try {
    choice = &op.Chips();
  } catch (const InputError&) {
    return;  // No built-in chip is for this operator, and its cases brought their own.
  }
  const auto has_tests = [&](const std::string& name, const std::string& family) {
    return std::ranges::any_of(run.result.tests, [&](const GateTest& test) {
      const PlatformProfile& tested = run.chips.at(test.profile);
      return test.kind != GateTest::Kind::kRecheck && (tested.name == name || tested.Family() == family);
    });
  };
  const auto is_listed = [&](const std::string& name) {
    return std::ranges::count(run.result.not_tested, name, &Untested::name) != 0;
  };
  for (const PlatformProfile& chip : choice->chips) {
    // Any chip of a family serves for the family that an OpDef names, but not for a chip that the user names.
    if (has_tests(chip.name, choice->named_by_user ? "?" : chip.Family()) || is_listed(chip.name)) continue;
    run.result.LeaveUntested(
        {Untested::What::kChip, chip.name, "no case is for it; add one, or give --fuzz-runs", choice->named_by_user});
  }
  for (const PassedOverChip& chip : choice->passed_over) {
    if (!has_tests(chip.name, chip.name)) run.result.LeaveUntested({Untested::What::kChip, chip.name, chip.reason});
  }
}

bool IsShownByAPropertyTest(const OperatorResult& result, const Finding& finding) {
  return std::ranges::any_of(result.tests, [&](const GateTest& test) {
    return test.kind == GateTest::Kind::kProperty &&
           std::ranges::count(test.findings, finding.Signature(), &Finding::Signature) != 0;
  });
}

// A finding gets its group once all are known, and is saved with it. Its tests then show it as the report does.
void SaveNewFindings(const TestSubject& op, const GateSettings& settings, GateRun& run) {
  for (TrackedFinding& tracked : run.result.findings) {
    if (!tracked.Fails() || tracked.cases.empty()) continue;
    const auto tested = run.chips.find(tracked.profiles[0]);
    const PlatformProfile chip = tested != run.chips.end() ? tested->second : ChipOfFinding({}, tracked);
    std::filesystem::path folder = settings.out.empty() ? FindingsInCache(op) : settings.out;
    if (IsShownByAPropertyTest(run.result, tracked.finding)) folder /= SafeFileName(chip.name);
    SaveFinding(op, chip, folder, tracked);
  }
  std::map<std::string, const TrackedFinding*> reported;
  for (const TrackedFinding& tracked : run.result.findings) reported.emplace(tracked.finding.Signature(), &tracked);
  for (GateTest& test : run.result.tests) {
    for (Finding& finding : test.findings) {
      const auto same = reported.find(finding.Signature());
      if (same == reported.end()) continue;
      const TrackedFinding& tracked = *same->second;
      finding.group = tracked.finding.group;
      finding.file = tracked.finding.file;
      if (test.kind != GateTest::Kind::kProperty || tracked.replay.empty()) continue;
      test.details +=
          fmt::format("smallest case: {}\nfound with --seed {}; replay: {}\n", ToString(tracked.cases.back()),
                      op.Spec().seed.value_or(kDefaultGateSeed), tracked.replay);
    }
  }
}

// An interruption ends a slow call with an error. The tests that were done before it still stand.
void UnlessInterrupted(const std::function<void()>& step) {
  try {
    if (!Interrupted()) step();
  } catch (const HarnessError&) {
    if (!Interrupted()) throw;
  }
}

// A run that was cut short cannot tell that a finding is gone, and must not change the baseline.
void MarkAsCutShort(CheckedOperator& checked, OperatorResult& result) {
  checked.baseline.reset();
  std::erase_if(result.findings, [](const TrackedFinding& it) { return it.standing == Standing::kFixed; });
  result.interrupted = true;
  result.LeaveUntested({Untested::What::kCheck, "remaining tests", "the run was interrupted", true});
}

void RunGate(TestSubject& op, const GateSettings& settings, GateRun& run, CheckedOperator& checked) {
  std::vector<PlannedCase> cases;
  UnlessInterrupted([&] { cases = TestCases(op, settings, run); });
  UnlessInterrupted([&] { TestCasesOnProjectChips(op, cases, run); });
  UnlessInterrupted([&] { TestProperties(op, settings, cases, run); });
  const bool has_own_tests = !run.result.tests.empty();
  checked.baseline_folder = BaselineFolder(op.Folder().path, op.Folder().root);
  KnownFindings known(EntriesFor(settings.baseline, checked.baseline_folder, op.Type()), checked.baseline_folder);
  if (!has_own_tests && !settings.Fuzzes() && !Interrupted()) {
    if (!op.Spec().further_type)
      throw InputError("there is no case to run; write cases.json in the operator's folder, or give --cases or --fuzz");
    return run.result.LeaveUntested(
        {Untested::What::kOperator, op.Type(), "no case file names this type; add one, or give --fuzz-runs"});
  }
  UnlessInterrupted([&] { SearchAndRecheck(op, settings, known, run); });
  UnlessInterrupted([&] { ListChipsWithoutTests(op, run); });
  Baseline updated =
      known.Apply(run, settings.update_baseline && !Interrupted(), op.Spec().cases.empty() && !cases.empty());
  if (settings.update_baseline) UnlessInterrupted([&] { known.AddCleanCases(op, run, updated); });
  ListKernelGaps(op, run.result);
  for (GateRun::Found& found : run.found) run.result.findings.push_back(std::move(found.tracked));
  run.result.findings = MergeProfiles(run.result.findings);
  SaveNewFindings(op, settings, run);
  if (std::ranges::all_of(run.result.tests, &std::string::empty, &GateTest::unsupported))
    checked.baseline = std::move(updated);
  if (Interrupted()) MarkAsCutShort(checked, run.result);
}

}  // namespace

CheckedOperator NotChecked(const SelectedOperator& selected, const std::string& error, RunStatus status) {
  return {.result = {.op = selected.Type(),
                     .folder = selected.spec.folder,
                     .title = selected.Title(),
                     .error = error,
                     .error_status = status}};
}

CheckedOperator CheckOperator(const SelectedOperator& selected, const GateSettings& settings, Backend& backend) {
  CheckedOperator checked;
  GateRun run;
  try {
    TestSubject op(selected.spec, backend);
    run.result = BeginResult(op);
    run.result.title = selected.Title();
    RunGate(op, settings, run, checked);
    checked.result = std::move(run.result);
    return checked;
  } catch (const InputError& error) {
    checked = NotChecked(selected, error.what(), RunStatus::kBadInput);
  } catch (const HarnessError& error) {
    checked = NotChecked(selected, error.what(), RunStatus::kIncomplete);
  }
  checked.result.not_tested = std::move(run.result.not_tested);
  return checked;
}

}  // namespace tilecheck

#include "tools/app/property_tests.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/search/properties/search.h"
#include "fuzzers/triage/fault_trial.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "harness/profiles/load_profile.h"
#include "tools/app/chip_judge.h"
#include "tools/app/tracking.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

void AddChipOnce(std::vector<PlatformProfile>& chips, const PlatformProfile& chip) {
  if (FindNamed(chips, chip.name) == nullptr) chips.push_back(chip);
}

std::vector<PlatformProfile> UsualChips(const TestSubject& op, const std::vector<PlannedCase>& cases,
                                        const GateRun& run) {
  std::vector<PlatformProfile> chips;
  for (const PlannedCase& planned : cases) AddChipOnce(chips, *planned.profile);
  for (const auto& [name, chip] : run.chips) AddChipOnce(chips, chip);
  if (!chips.empty()) return chips;
  return op.Chips().named_by_user ? op.Chips().chips : std::vector{op.DefaultChip()};
}

void AddPropertyTest(TestSubject& op, const PlatformProfile& chip, const std::string& name,
                     const SearchResult& searched, GateRun& run) {
  GateTest test{.kind = GateTest::Kind::kProperty, .name = name, .mismatch = !searched.gave_up.empty()};
  if (test.mismatch) test.details = searched.gave_up + "\n";
  const CaseJudge judge = JudgeOn(op, chip);
  std::vector<TrackedFinding> findings;
  for (const Reproducer& failure : searched.failures) {
    const Case& call = failure.cases.back();
    const Outcome outcome = judge.ItsObserver().Observe(call, {.kernel = Effort::Kernel::kLeftOut});
    const Finding fault = FindFault(outcome, failure.finding).value_or(failure.finding);
    findings.push_back(TrackReproducer(op, chip, {judge.JudgeOne(call, outcome, fault).finding, {call}}));
  }
  run.Add(std::move(test), chip, std::move(findings));
}

void ListReplacedPropertyFiles(const TestSubject& op, OperatorResult& result) {
  for (const fs::path& own : op.Files().OwnPropertyFiles()) {
    if (std::ranges::count(op.Files().PropertyFiles(), own) == 0)
      result.LeaveUntested({Untested::What::kProperty, own, "--properties names other files"});
  }
}

}  // namespace

void TestProperties(TestSubject& op, const GateSettings& settings, const std::vector<PlannedCase>& cases,
                    GateRun& run) {
  if (op.Files().PropertyFiles().empty()) return;
  ListReplacedPropertyFiles(op, run.result);
  const uint64_t seed = op.Spec().seed.value_or(kDefaultGateSeed);
  std::vector<PlatformProfile> chips = UsualChips(op, cases, run);
  const size_t usual_chips = chips.size();
  const std::vector<PropertyInfo> declared = ListProperties(*op.Open(chips[0]).worker);
  std::set<std::string> untried;
  for (const PropertyInfo& info : declared) {
    if (info.has_body) untried.insert(info.name);
    for (const std::string& name : info.profiles) {
      if (op.Spec().profile.empty()) AddChipOnce(chips, LoadProfile(name, {.default_family = chips[0].Family()}));
    }
  }
  std::set<std::string> known_crashes;
  for (size_t at = 0; at < chips.size(); ++at) {
    Instance& instance = op.Open(chips[at]);
    std::vector<Case> seeds;
    for (const PlannedCase& planned : cases) {
      if (planned.profile->Family() == instance.profile.Family()) seeds.push_back(planned.bound);
    }
    const std::vector<PropertyInfo> infos = ListProperties(*instance.worker);
    for (uint32_t i = 0; i < infos.size(); ++i) {
      if (!infos[i].has_body || !infos[i].covers_profile || (at >= usual_chips && infos[i].profiles.empty())) continue;
      CaseSource source(*instance.worker, instance.signature, instance.profile, infos[i].sources, seeds, seed + i,
                        instance.contract);
      AddPropertyTest(op, instance.profile, infos[i].name,
                      SearchProperty(op.Programs().Select(instance), i, source,
                                     {seed, static_cast<int>(settings.property_runs),
                                      DefaultsOnly(instance.signature, instance.contract)},
                                     known_crashes),
                      run);
      untried.erase(infos[i].name);
    }
  }
  for (const std::string& name : untried)
    run.result.LeaveUntested({Untested::What::kProperty, name, "its domain is for none of this run's chips"});
  if (!declared.empty()) return;
  for (const fs::path& file : op.Files().PropertyFiles())
    run.result.LeaveUntested(
        {Untested::What::kProperty, file, "the file declares no property", !op.Spec().properties.empty()});
}

}  // namespace tilecheck

#include "tools/app/diff.h"

#include <algorithm>

#include "harness/model/names.h"
#include "tools/app/chip_judge.h"
#include "tools/app/git_revision.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/search.h"
#include "tools/app/search_hints.h"
#include "tools/app/seeds.h"
#include "tools/app/selection.h"
#include "tools/app/session/planned_case.h"
#include "tools/app/tracking.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// A run of the fuzzer costs about a tenth of a comparison. It gets most of the time, because a change in a branch that
// it has not reached stays unseen.
constexpr uint64_t kExploringRunsPerInput = 40;
constexpr std::chrono::seconds kMaxExploringTime{60};

RunSpec SpecAtRevision(RunSpec spec, const fs::path& folder, const std::string& revision) {
  spec.folder = revision.empty() ? folder : FolderAtRevision(folder, revision);
  return spec;
}

// The default chip, and those that the cases name.
std::vector<PlatformProfile> ChipsToCompare(TestSubject& after, const DiffRequest& request) {
  std::vector<PlatformProfile> chips = {after.DefaultChip()};
  if (!request.base_profile.empty()) return chips;
  if (after.Chips().named_by_user) chips = after.Chips().chips;
  for (const CaseFile& file : ReadSeedFiles(after)) {
    for (const PlannedCase& planned : PlanCases(after, file)) {
      if (FindNamed(chips, planned.profile->name) == nullptr) chips.push_back(*planned.profile);
    }
  }
  return chips;
}

void JudgeLaterSide(TestSubject& after, const PlatformProfile& chip, std::vector<Case> cases, const DiffReport& report,
                    OperatorResult& result) {
  for (const Divergence& divergence : report.divergences) cases.push_back(divergence.smallest);
  const CaseJudge judge = JudgeOn(after, chip);
  for (const Case& bound_case : cases) {
    const Outcome outcome = judge.Examine(bound_case);
    result.kernel.Count(outcome);
    for (const Finding& finding : outcome.findings)
      result.findings.push_back(TrackReproducer(after, chip, {finding, {bound_case}}));
  }
  result.tests.push_back(
      {.kind = GateTest::Kind::kSearch, .name = "diff", .profile = chip.name, .mismatch = !report.divergences.empty()});
}

}  // namespace

DiffResult DiffOperators(const DiffRequest& request, Backend& backend) {
  if (request.later_folder.empty() && request.base.empty() && request.head.empty() && request.base_profile.empty() &&
      request.base_op_type.empty()) {
    throw InputError("nothing to compare with: give a second folder, --base REV or --base-profile NAME");
  }
  const fs::path earlier = InspectOperator(request.spec.folder).path;
  const fs::path later = request.later_folder.empty() ? earlier : InspectOperator(request.later_folder).path;
  DiffResult result;
  RunSpec later_spec = SelectMainType(SpecAtRevision(request.spec, later, request.head), result.report.not_tested);
  later_spec.no_seeds |= !later_spec.cases.empty();  // Here, `--cases` replaces the operator's own.
  TestSubject after(later_spec, backend, later);
  RunSpec earlier_spec = SpecAtRevision(request.spec, earlier, request.base);
  earlier_spec.profile = request.base_profile;
  earlier_spec.properties.clear();
  if (!request.base_op_type.empty()) earlier_spec.op_type = request.base_op_type;
  TestSubject before(earlier_spec, backend, earlier);
  ReadSeedFiles(after);
  if (FindType(before.Folder().op_types, after.Type()) != nullptr) before.AdoptType({.op = after.Type()});

  OperatorResult later_side{.op = after.Type(), .folder = after.Folder().path};
  const std::vector<PlatformProfile> chips = ChipsToCompare(after, request);
  const uint64_t seed = request.spec.seed.value_or(1);
  for (const PlatformProfile& chip : chips) {
    std::vector<Case> seeds = GatherSeeds(after, chip, seed, later_side);
    std::vector<Case> from_files;
    for (const CaseFile& file : ReadSeedFiles(after)) std::ranges::copy(file.cases, std::back_inserter(from_files));
    const Instance& now = after.Open(chip);
    const Instance& then = before.Open(request.base_profile.empty() ? chip : before.DefaultChip());
    const GeneratorHints hints = GatherHints(after, now, seeds).for_generator;
    // The fuzzer sees coverage and comparisons, so it finds the way into branches that blind generation would miss.
    if (request.runs != 0 && (now.signature.has_op_def || !seeds.empty())) {
      const std::vector<Case> found =
          ExploreChip(after, chip, seeds, hints, seed, {kMaxExploringTime, kExploringRunsPerInput * request.runs});
      seeds.insert(seeds.end(), found.begin(), found.end());
    }
    const DiffReport report = Diff({*then.worker, then.signature, then.profile},
                                   {*now.worker, now.signature, now.profile}, seeds, request.runs, seed, hints);
    result.chips.push_back({then.profile.name, chip.name, report});
    JudgeLaterSide(after, chip, ThoseThatBind(from_files, now.signature), report, later_side);
    if (report.accepted != 0) continue;
    later_side.LeaveUntested(
        {Untested::What::kChip, chip.name,
         "no input was accepted by both sides, so no plans were compared; give an accepted case with --cases", true});
  }
  for (const PlatformProfile& chip : after.Chips().chips) {
    if (request.base_profile.empty() && std::ranges::count(chips, chip.Family(), &PlatformProfile::Family) == 0)
      later_side.LeaveUntested({Untested::What::kChip, chip.name, "no case is for it; compare it with --profile"});
  }
  if (request.base_profile.empty()) ListPassedOverChips(after, later_side);
  ListKernelGaps(after, later_side);
  later_side.findings = MergeProfiles(later_side.findings);
  result.report.operators.push_back(std::move(later_side));
  return result;
}

}  // namespace tilecheck

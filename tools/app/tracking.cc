#include "tools/app/tracking.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/search/properties/case_source.h"
#include "fuzzers/triage/triage.h"
#include "harness/checks/state_leak.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/other_builds.h"
#include "tools/app/seeds.h"
#include "tools/app/spec/finding_file.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/operator_layout.h"
#include "tools/report/text.h"

namespace tilecheck {

namespace fs = std::filesystem;

void ApplyGate(Likelihood gate, Finding& finding) { finding.below_gate = finding.likelihood > gate; }

TrackedFinding TrackReproducer(const TestSubject& op, const PlatformProfile& chip, Reproducer reproducer) {
  TrackedFinding tracked = Track(op.Type(), op.Folder().path, chip.name, reproducer.finding);
  ApplyGate(op.Files().Gate(), tracked.finding);
  tracked.cases = std::move(reproducer.cases);
  for (const Case& call : tracked.cases)
    tracked.smallest_case += (tracked.smallest_case.empty() ? "" : "; then ") + ToString(call);
  return tracked;
}

void SaveFinding(const TestSubject& op, const PlatformProfile& chip, const fs::path& folder, TrackedFinding& tracked) {
  tracked.finding.file = WriteFindingFile(folder, {op.SpecWithType(), chip, {tracked.finding, tracked.cases}});
  tracked.replay = ReplayCommand(tracked.finding.file);
}

fs::path FindingsInCache(const TestSubject& op) {
  return CacheFolder() / "findings" / ContentHash(op.Folder().path.string());
}

bool CanShow(TestSubject& op, const PlatformProfile& chip, const Identity& identity, const std::vector<Case>& cases) {
  if (IsKernelKind(ParseFindingKind(identity.kind))) return WhyKernelCannotJudge(op, chip, cases).empty();
  if (identity.kind != ToString(FindingKind::kProperty)) return true;
  return std::ranges::count(ListProperties(*op.Open(chip).worker), identity.subject, &PropertyInfo::name) != 0;
}

std::vector<TrackedFinding> Recheck(TestSubject& op, const PlatformProfile& chip, const std::vector<Case>& cases) {
  const Instance& instance = op.Open(chip);
  const std::vector<Case> bound = ThoseThatBind(cases, instance.signature);
  std::vector<TrackedFinding> shown;
  if (bound.size() > 1) {
    if (const auto leak = CheckStateLeak(*instance.worker, bound))
      shown.push_back(TrackReproducer(op, chip, {*leak, bound}));
  } else if (!bound.empty()) {
    Outcome outcome = RunWithAllChecks(op, chip, bound[0]);
    // The fuzzer made the case, so nobody vouches for it.
    Rate(LearnRelations(*instance.worker, instance.signature, {}), bound[0], outcome);
    ConsultKernel(op, chip, bound[0], outcome);
    if (!outcome.unsupported.empty())
      throw HarnessError(fmt::format("a saved case calls {}, which tilecheck does not implement", outcome.unsupported));
    for (const Finding& finding : outcome.findings) shown.push_back(TrackReproducer(op, chip, {finding, bound}));
    DrawKernelFindings(op, chip, shown);
  }
  return shown;
}

RunReport BeginReport(RunReport::Command command, const fs::path& path) {
  RunReport report{.command = command,
                   .root = fs::current_path(),
                   .started = fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(std::time(nullptr)))};
  const fs::path project = ProjectRoot(path);
  if (!fs::exists(project / ".git")) return report;
  report.root = project;
  try {
    const CommandResult head = RunCommand({.arguments = {"git", "rev-parse", "--verify", "HEAD"}, .folder = project});
    if (head.termination.Succeeded()) report.commit = Trim(head.out);
  } catch (const HarnessError&) {
    return report;  // Without git, the report names no commit.
  }
  return report;
}

OperatorResult BeginResult(const TestSubject& op) {
  const fs::path& folder = op.Folder().path;
  OperatorResult result{.op = op.Type(), .folder = folder, .title = op.Type()};
  SourceLibrary library;
  const std::vector<Source> sources = AllOwnSources(folder, library);
  const auto tiling = std::ranges::find(sources, Role::kTiling, &Source::role);
  if (tiling != sources.end()) result.source = tiling->path;
  return result;
}

}  // namespace tilecheck

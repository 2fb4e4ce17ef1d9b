#include "tools/app/tracking.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>

#include "harness/files/text_file.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "tools/app/spec/finding_file.h"
#include "tools/build/host/build_cache.h"
#include "tools/build/host/operator_layout.h"
#include "tools/report/text.h"

namespace tilecheck {

namespace fs = std::filesystem;

TrackedFinding TrackReproducer(const TestSubject& op, const PlatformProfile& chip, Reproducer reproducer) {
  TrackedFinding tracked = Track(op.Type(), op.Folder().path, chip.name, reproducer.finding);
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

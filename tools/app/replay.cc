#include "tools/app/replay.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/triage/triage.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/model/bind.h"
#include "harness/profiles/load_profile.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/other_builds.h"
#include "tools/app/relocation.h"
#include "tools/app/tracking.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

bool HoldsType(const fs::path& folder, const std::string& type) {
  try {
    const OperatorFolder found = InspectOperator(folder);
    return found.path == fs::canonical(folder) && (found.op_types.empty() || FindType(found.op_types, type) != nullptr);
  } catch (const InputError&) {
    return false;
  }
}

FindingFile ReadWhereItIsNow(const ReplayRequest& request) {
  FindingFile saved = ReadFindingFile(request.file);
  if (!request.overrides.folder.empty()) return MovedTo(saved, InspectOperator(request.overrides.folder).path);
  const std::string type = request.overrides.op_type.empty() ? saved.spec.op_type : request.overrides.op_type;
  const fs::path folder = FindOperatorAgain(saved, {fs::current_path(), fs::canonical(request.file).parent_path()},
                                            [&](const fs::path& candidate) { return HoldsType(candidate, type); });
  if (!folder.empty()) return MovedTo(saved, folder);
  if (fs::is_directory(saved.spec.folder)) return saved;  // Opening it says what is wrong with it.
  throw InputError(
      fmt::format("{}: the operator's folder {} is gone; run this in its project, or say where it is with --op",
                  request.file.string(), saved.spec.folder));
}

// A tree that lay elsewhere on another machine may come from the project file here, or not be needed.
void DropMissingFolders(std::vector<std::string>& folders, const char* flag, const Backend& backend) {
  std::erase_if(folders, [&](const std::string& folder) {
    if (fs::is_directory(folder)) return false;
    backend.Tell(fmt::format("note: the finding was made with {} {}, which is not here", flag, folder));
    return true;
  });
}

void AddRegressionCases(const fs::path& path, const std::string& op, const PlatformProfile& profile,
                        std::vector<Case> cases, const Backend& backend) {
  for (Case& test_case : cases) test_case.profile = profile.name;
  CaseFile extra{.op = op, .cases = std::move(cases)};
  KeepProfile(profile, extra);
  AppendCases(path, extra);
  backend.Tell(fmt::format("added {} to {}; once the fault is fixed, record the golden with `tilecheck check --update`",
                           Counted(extra.cases.size(), "case"), path.string()));
}

// A fix that turns one fault into another has not made the case clean. Nor has one that only moves a fault that did
// not gate.
void AddOtherFaults(const Outcome& outcome, ReplayResult& result) {
  std::ranges::copy_if(outcome.findings, std::back_inserter(result.other_faults), [&](const Finding& finding) {
    return finding.severity == Severity::kError || finding.kind == result.saved_kind;
  });
}

std::optional<Finding> ReproduceInAnyBuild(TestSubject& op, const Instance& instance, const Reproducer& reproducer) {
  if (IsKernelKind(reproducer.finding.kind)) return ReproduceInKernel(op, instance.profile, reproducer);
  const Case& last = reproducer.cases.back();
  if (reproducer.finding.kind == FindingKind::kUninitialised) {
    const Outcome outcome = RunWithAllChecks(op, instance.profile, last);
    const auto found = std::ranges::find(outcome.findings, FindingKind::kUninitialised, &Finding::kind);
    return found == outcome.findings.end() ? std::nullopt : std::optional(*found);
  }
  std::optional<Finding> finding = Reproduce(*instance.worker, reproducer);
  if (finding) ConfirmHang(op, instance.profile, last, *finding);
  return finding;
}

}  // namespace

ReplayResult Replay(const ReplayRequest& request, Backend& backend) {
  FindingFile saved = ReadWhereItIsNow(request);
  if (request.overrides.with.empty()) DropMissingFolders(saved.spec.with, "--with", backend);
  if (request.overrides.include_folders.empty()) DropMissingFolders(saved.spec.include_folders, "-I", backend);
  saved.spec.model.clear();  // It only guided the search, and may not be here.
  TestSubject op(Overridden(saved.spec, request.overrides), backend);
  const Instance& instance = op.Open(request.overrides.profile.empty() ? saved.profile : op.DefaultChip());
  Reproducer reproducer = saved.reproducer;
  for (Case& call : reproducer.cases) {
    try {
      call = Bind(call, instance.signature);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", CaseContext(request.file, call.name), error.what()));
    }
  }
  const bool is_kernels = IsKernelKind(reproducer.finding.kind);
  if (!is_kernels && !CanShow(op, instance.profile, Identity::Of(op.Type(), reproducer.finding))) {
    throw HarnessError(fmt::format(
        "{}: the operator has no property {} any more, so the case cannot be judged; give its file with --properties",
        request.file.string(), reproducer.finding.subject));
  }
  ReplayResult result{saved.spec.op_type, instance.profile.name, reproducer.finding.kind, reproducer.cases,
                      ReproduceInAnyBuild(op, instance, reproducer)};
  if (!request.add_to.empty())
    AddRegressionCases(request.add_to, saved.spec.op_type, instance.profile, saved.reproducer.cases, backend);
  if (result.finding) {
    result.finding->file = request.file;
    result.finding->group = reproducer.finding.group;
    KeepLowerRating(reproducer.finding, *result.finding);
    return result;
  }
  for (const Case& call : reproducer.cases) {
    ConsultKernel(op, instance.profile, call, result.instead.emplace(RunWithAllChecks(op, instance.profile, call)));
    AddOtherFaults(*result.instead, result);
  }
  return result;
}

}  // namespace tilecheck

#include "tools/app/replay.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/bind.h"
#include "harness/model/kernel_kinds.h"
#include "harness/profiles/load_profile.h"
#include "harness/verdict/judge.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/recheck.h"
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
  const fs::path folder = FindOperatorAgain(saved, fs::current_path(), fs::canonical(request.file).parent_path(),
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

// A finding is still the same if its line has moved within its function. A kernel's function may be in a library.
bool IsStillTheSame(const Finding& saved, const Finding& now) {
  if (now.Signature() == saved.Signature()) return true;
  if (now.kind != saved.kind) return false;
  if (now.kind == FindingKind::kStateLeak || now.kind == FindingKind::kUninitialised) return true;
  return now.subject == saved.subject && (IsKernelKind(now.kind) || now.function == saved.function);
}

// A fix that turns one fault into another has not made the case clean.
void SortFindings(const Finding& saved, const std::vector<TrackedFinding>& shown, ReplayResult& result) {
  auto same =
      std::ranges::find(shown, saved.Signature(), [](const TrackedFinding& it) { return it.finding.Signature(); });
  if (same == shown.end())
    same = std::ranges::find_if(shown, [&](const TrackedFinding& it) { return IsStillTheSame(saved, it.finding); });
  for (auto now = shown.begin(); now != shown.end(); ++now) {
    if (now == same) {
      result.finding = now->finding;
    } else if (MayDoHarm(now->finding) || now->finding.kind == saved.kind) {
      result.other_faults.push_back(now->finding);
    }
  }
}

}  // namespace

ReplayResult Replay(const ReplayRequest& request, Backend& backend) {
  FindingFile saved = ReadWhereItIsNow(request);
  if (request.overrides.with.empty()) DropMissingFolders(saved.spec.with, "--with", backend);
  if (request.overrides.include_folders.empty()) DropMissingFolders(saved.spec.include_folders, "-I", backend);
  // These guided the search, and may not be here.
  if (!fs::exists(saved.spec.model)) saved.spec.model.clear();
  std::erase_if(saved.spec.cases, [](const std::string& path) { return !fs::exists(path); });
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
  const Finding& before = reproducer.finding;
  Rechecked rechecked = Recheck(op, instance.profile, Identity::Of(op.Type(), before), reproducer.cases);
  if (!rechecked.why_not_tried.empty()) {
    throw HarnessError(fmt::format("{}: the finding cannot be judged, since {}{}", request.file.string(),
                                   rechecked.why_not_tried,
                                   before.kind == FindingKind::kProperty ? "; give its file with --properties" : ""));
  }
  if (!rechecked.last->incomplete.empty()) throw InputError(rechecked.last->incomplete);
  if (!request.add_to.empty())
    AddRegressionCases(request.add_to, saved.spec.op_type, instance.profile, saved.reproducer.cases, backend);

  ReplayResult result{saved.spec.op_type, op.Folder().path, instance.profile.name, before.kind, reproducer.cases};
  OperatorResult tried{.op = op.Type(),
                       .folder = op.Folder().path,
                       .findings = MergeProfiles(rechecked.shown),
                       .kernel = rechecked.kernel};
  SortFindings(before, tried.findings, result);
  // No single case shows this kind. Its case stands for the refused dtypes.
  if (before.kind == FindingKind::kDtypeNeverAccepted && rechecked.last->status == Status::kRejected)
    result.finding = before;
  if (result.finding) {
    result.finding->file = request.file;
    if (!before.group.empty()) result.finding->group = before.group;
  } else {
    result.instead = std::move(rechecked.last);
  }
  ListKernelGaps(op, tried);
  result.report = BeginReport(RunReport::Command::kCheck, op.Folder().path);
  result.report.operators.push_back(std::move(tried));
  return result;
}

}  // namespace tilecheck

#include "tools/cli/track_findings.h"

#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/corpus/corpus_store.h"
#include "harness/checks/state_leak.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "tools/builder/source_tree.h"
#include "tools/import/seeds.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

std::vector<Case> ThoseThatBind(std::vector<Case> cases, const OpSignature& signature) {
  std::erase_if(cases, [&](Case& test_case) {
    try {
      test_case = AsSeed(Bind(test_case, signature));
      return false;
    } catch (const InputError&) {
      return true;
    }
  });
  return cases;
}

}  // namespace

std::vector<fs::path> OperatorsUnder(const std::vector<std::string>& paths, const std::vector<std::string>& excluded) {
  std::vector<fs::path> folders;
  for (const std::string& path : paths) {
    const std::vector<fs::path> found = FindOperators(path);
    if (found.empty()) throw InputError(path + ": no operator with a tiling function is in this folder");
    for (const fs::path& folder : found) {
      if (std::ranges::find(folders, folder) == folders.end()) folders.push_back(folder);
    }
  }
  for (const std::string& path : excluded) {
    if (!fs::is_directory(path)) throw InputError(fmt::format("--exclude {}: not a folder", path));
    std::erase_if(folders, [top = fs::canonical(path)](const fs::path& folder) { return IsUnder(folder, top); });
  }
  if (folders.empty()) throw InputError("--exclude leaves no operator");
  return folders;
}

std::vector<Case> SeedsOf(OperatorSession& session, const PlatformProfile& profile, std::vector<Case> stored) {
  const OpSignature& signature = session.Open(profile).signature;
  for (const fs::path& path : session.OwnCaseFiles()) {
    CaseFile file = ReadCaseFile(path);
    if (file.op.empty() || FoldName(file.op) == FoldName(signature.type))
      std::ranges::move(file.cases, std::back_inserter(stored));
  }
  std::ranges::move(TtkSeeds(session.Folder().path, signature), std::back_inserter(stored));
  return ThoseThatBind(std::move(stored), signature);
}

KeptFinding Keep(OperatorSession& session, const PlatformProfile& profile, Reproducer reproducer) {
  KeptFinding kept{Track(session.OpType(), session.Folder().path, profile.name, reproducer.finding),
                   std::move(reproducer.cases)};
  for (const Case& call : kept.cases)
    kept.tracked.smallest_case += (kept.tracked.smallest_case.empty() ? "" : "; then ") + ToString(call);
  return kept;
}

std::vector<KeptFinding> Recheck(OperatorSession& session, const PlatformProfile& profile, std::vector<Case> cases) {
  const Instance& instance = session.Open(profile);
  cases = ThoseThatBind(std::move(cases), instance.signature);
  std::vector<KeptFinding> shown;
  if (cases.size() > 1) {
    if (const auto leak = CheckStateLeak(*instance.worker, cases))
      shown.push_back(Keep(session, profile, {*leak, cases}));
  } else if (!cases.empty()) {
    const Outcome outcome = instance.worker->Run(cases[0]);
    if (!outcome.unsupported.empty())
      throw HarnessError(fmt::format("a saved case calls {}, which tilecheck does not implement", outcome.unsupported));
    for (const Finding& finding : outcome.findings) shown.push_back(Keep(session, profile, {finding, cases}));
  }
  return shown;
}

}  // namespace tilecheck

#include "tools/cli/case_selection.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck {

std::vector<PlannedCase> PlanCasesIn(const std::vector<std::string>& paths, OperatorSession& session) {
  std::vector<std::filesystem::path> files = paths.empty() ? session.OwnCaseFiles() : decltype(files){};
  for (const std::string& path : paths) {
    if (!std::filesystem::is_directory(path)) {
      files.emplace_back(path);
      continue;
    }
    const auto first = std::ssize(files);
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
      if (entry.path().extension() == ".json") files.push_back(entry.path());
    }
    std::sort(files.begin() + first, files.end());
  }
  std::vector<PlannedCase> cases;
  for (const auto& file : files) std::ranges::move(session.Plan(ReadCaseFile(file)), std::back_inserter(cases));
  if (cases.empty()) {
    throw InputError(fmt::format("{} holds no cases; give a case file with --cases",
                                 paths.empty() ? session.Folder().path.string() : paths[0]));
  }
  return cases;
}

Outcome RunOnce(OperatorSession& session, const PlannedCase& planned) {
  Outcome outcome = session.Open(planned.profile).worker->Run(planned.bound, Depth::kQuick);
  const std::string context = CaseContext(planned.file, planned.bound.name);
  if (!outcome.incomplete.empty()) throw InputError(fmt::format("{}: {}", context, outcome.incomplete));
  if (!outcome.unsupported.empty()) {
    throw HarnessError(fmt::format("{}: calls {}, which tilecheck does not implement", context, outcome.unsupported));
  }
  return outcome;
}

}  // namespace tilecheck

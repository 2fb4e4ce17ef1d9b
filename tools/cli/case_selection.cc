#include "tools/cli/case_selection.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck {

std::vector<PlannedCase> PlanCasesIn(const std::vector<std::string>& paths, OperatorSession& session) {
  std::vector<PlannedCase> cases;
  for (const CaseFile& file : session.ReadCases(paths))
    std::ranges::move(session.Plan(file), std::back_inserter(cases));
  return cases;
}

Outcome RunOnce(OperatorSession& session, const PlannedCase& planned) {
  Outcome outcome = session.Open(*planned.profile).worker->Run(planned.bound, Depth::kQuick);
  RequireComplete(planned, outcome);
  if (!outcome.unsupported.empty()) {
    throw HarnessError(fmt::format("{}: calls {}, which tilecheck does not implement",
                                   CaseContext(planned.file, planned.bound.name), outcome.unsupported));
  }
  return outcome;
}

}  // namespace tilecheck

#include "tools/app/session/planned_case.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/bind.h"

namespace tilecheck {

std::vector<PlannedCase> PlanCases(TestSubject& op, const CaseFile& file, Flavour flavour) {
  op.AdoptType(file);
  // Every profile is loaded before anything is built, so that a typing error shows at once.
  std::map<std::string, PlatformProfile> profiles;
  for (const Case& test_case : file.cases) {
    if (profiles.contains(test_case.profile)) continue;
    if (test_case.profile.empty()) {
      profiles[""] = op.DefaultChip();
      continue;
    }
    try {
      profiles[test_case.profile] = LoadCaseProfile(op.Files(), file, test_case.profile);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: profile: {}", CaseContext(file.path, test_case.name), error.what()));
    }
    if (!op.Spec().profile.empty()) profiles[test_case.profile] = op.DefaultChip();
  }
  std::map<std::string, std::pair<const OpSignature*, std::shared_ptr<const PlatformProfile>>> opened;
  for (const auto& [spec, profile] : profiles)
    opened[spec] = {&op.Open(profile, flavour).signature, std::make_shared<PlatformProfile>(profile)};
  std::vector<PlannedCase> planned;
  planned.reserve(file.cases.size());
  for (const Case& test_case : file.cases) {
    try {
      const auto& [signature, profile] = opened[test_case.profile];
      planned.push_back({Bind(test_case, *signature), profile, file.path});
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", CaseContext(file.path, test_case.name), error.what()));
    }
  }
  return planned;
}

std::vector<PlannedCase> PlanAllCases(TestSubject& op, Flavour flavour) {
  std::vector<PlannedCase> cases;
  for (const CaseFile& file : op.Files().ReadCases())
    std::ranges::move(PlanCases(op, file, flavour), std::back_inserter(cases));
  return cases;
}

Outcome RunPlanned(TestSubject& op, const PlannedCase& planned, Depth depth) {
  Outcome outcome = op.Open(*planned.profile).worker->Run(planned.bound, depth);
  RequireComplete(planned, outcome);
  return outcome;
}

void RequireComplete(const PlannedCase& planned, const Outcome& outcome) {
  if (!outcome.incomplete.empty())
    throw InputError(fmt::format("{}: {}", CaseContext(planned.file, planned.bound.name), outcome.incomplete));
}

}  // namespace tilecheck

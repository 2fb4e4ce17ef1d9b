#include "tools/app/run_cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "harness/model/names.h"
#include "tools/app/examine_cases.h"
#include "tools/app/kernel_runs.h"
#include "tools/report/text.h"
#include "tools/runners/kernel_check/picture.h"

namespace tilecheck {
namespace {

std::vector<CaseFile> ReadSelectedCases(const TestSubject& op, const std::vector<std::string>& names) {
  std::vector<CaseFile> files = op.Files().ReadCases();
  std::vector<std::string> known;
  for (CaseFile& file : files) {
    std::ranges::copy(NamesOf(file.cases), std::back_inserter(known));
    if (names.empty()) continue;
    std::erase_if(file.cases, [&](const Case& test_case) { return std::ranges::count(names, test_case.name) == 0; });
  }
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) == 0) throw InputError("--case: " + UnknownName("case", name, known));
  }
  return files;
}

void DropIrAttributes(Case& bound_case, const OpSignature& signature) {
  std::erase_if(bound_case.attrs, [&](const Attribute& attr) {
    const AttrSpec* spec = FindNamed(signature.attrs, attr.name);
    return spec == nullptr || !spec->is_private;
  });
}

}  // namespace

CaseRuns RunCases(TestSubject& op, const std::vector<std::string>& names, NodeAttributes attributes) {
  std::vector<PlannedCase> cases;
  std::vector<Outcome> outcomes;
  for (const CaseFile& file : ReadSelectedCases(op, names)) {
    std::vector<PlannedCase> of_file = PlanCases(op, file);
    if (attributes == NodeAttributes::kPrivateOnly) {
      for (PlannedCase& planned : of_file) DropIrAttributes(planned.bound, op.Open(*planned.profile).signature);
    }
    std::ranges::move(ExamineCases(op, of_file), std::back_inserter(outcomes));
    std::ranges::move(of_file, std::back_inserter(cases));
  }
  OperatorResult result = ResultOfCases(op, cases, outcomes);
  CaseRuns runs;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (!outcomes[i].unsupported.empty()) {
      result.Note(fmt::format("case \"{}\" calls {}, which tilecheck does not implement", cases[i].bound.name,
                              outcomes[i].unsupported));
    }
    runs.cases.push_back({std::move(cases[i]), std::move(outcomes[i])});
  }
  for (const Untested& untested : result.not_tested) result.Note(untested.reason);
  runs.notes = result.notes;
  runs.report.operators.push_back(std::move(result));
  return runs;
}

std::string DrawCases(TestSubject& op, const CaseRuns& runs) {
  if (const std::string reason = op.Files().WhyKernelIsLeftOut(); !reason.empty())
    throw InputError("--picture draws what the kernel does, but " + reason);
  std::deque<KernelTrace> traces;
  std::vector<PicturedPlan> plans;
  for (const auto& [planned, outcome] : runs.cases) {
    traces.push_back(TraceKernel(op, *planned.profile, planned.bound, outcome));
    plans.push_back({fmt::format("{} on {}: {}", planned.bound.name, planned.profile->name, ToString(planned.bound)),
                     outcome, traces.back()});
  }
  return DrawPlans(plans);
}

}  // namespace tilecheck

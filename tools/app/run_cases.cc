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
  CaseRuns runs;
  OperatorResult remarks;
  for (const CaseFile& file : ReadSelectedCases(op, names)) {
    std::vector<PlannedCase> cases = PlanCases(op, file);
    if (attributes == NodeAttributes::kPrivateOnly) {
      for (PlannedCase& planned : cases) DropIrAttributes(planned.bound, op.Open(*planned.profile).signature);
    }
    const std::vector<Outcome> outcomes = ExamineCases(op, cases);
    for (size_t i = 0; i < cases.size(); ++i) {
      if (i == 0 || cases[i].profile != cases[i - 1].profile) ListChecksLeftOut(op.Open(*cases[i].profile), remarks);
      runs.status = Worse(runs.status, StatusOf(outcomes[i]));
      if (!outcomes[i].unsupported.empty()) {
        remarks.Note(fmt::format("case \"{}\" calls {}, which tilecheck does not implement", cases[i].bound.name,
                                 outcomes[i].unsupported));
      }
      ListKernelRun(op, outcomes[i], remarks);
      runs.cases.push_back({cases[i], outcomes[i]});
    }
  }
  for (const Untested& untested : remarks.not_tested) {
    remarks.Note(untested.reason);
    if (untested.required) runs.status = Worse(runs.status, RunStatus::kIncomplete);
  }
  runs.notes = std::move(remarks.notes);
  return runs;
}

std::string DrawCases(TestSubject& op, const CaseRuns& runs) {
  if (op.Spec().no_kernel) throw InputError("--picture draws what the kernel does, so it cannot go with --no-kernel");
  std::deque<KernelTrace> traces;
  std::vector<PicturedPlan> plans;
  for (const auto& [planned, outcome] : runs.cases) {
    Outcome again = outcome;
    traces.push_back(ConsultKernel(op, *planned.profile, planned.bound, again, {.trace = true}));
    plans.push_back({fmt::format("{} on {}: {}", planned.bound.name, planned.profile->name, ToString(planned.bound)),
                     outcome, traces.back()});
  }
  return ValidUtf8(DrawPlans(plans));
}

}  // namespace tilecheck

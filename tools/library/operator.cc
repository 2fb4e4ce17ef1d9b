#include "tools/library/api/tilecheck/operator.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/golden/golden_file.h"
#include "harness/model/names.h"
#include "tools/app/examine_cases.h"
#include "tools/app/golden_tests.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"

namespace tilecheck {

class Operator::State {
 public:
  State(const std::filesystem::path& folder, const OperatorOptions& given)
      : options(given),
        subject({.folder = folder,
                 .op_type = given.op_type,
                 .profile = given.profile,
                 .with = given.with,
                 .cases = given.cases,
                 .gate = given.gate,
                 .no_kernel = given.no_kernel},
                LocalBackend()) {}

  const std::vector<CaseFile>& Files() {
    if (files_.empty()) files_ = subject.Files().ReadCases();
    return files_;
  }

  // A case from a file may use that file's profiles.
  PlannedCase Plan(const Case& test_case) {
    const auto home = std::ranges::find_if(
        files_, [&](const CaseFile& file) { return std::ranges::count(file.cases, test_case) != 0; });
    CaseFile single{.path = subject.Folder().path, .cases = {test_case}};
    if (home != files_.end()) single = {home->path, home->op, {test_case}, home->profiles};
    return PlanCases(subject, single)[0];
  }

  // The state that other cases of its file leave behind for this one. A file is gone through once.
  std::vector<Finding> LeaksInto(const Case& test_case) {
    for (const CaseFile& file : files_) {
      const auto at = std::ranges::find(file.cases, test_case);
      if (at == file.cases.end()) continue;
      if (!leaks_.contains(file.path)) leaks_[file.path] = LeaksAmong(subject, PlanCases(subject, file));
      return leaks_[file.path][static_cast<size_t>(at - file.cases.begin())];
    }
    return {};
  }

  OperatorOptions options;
  TestSubject subject;

 private:
  std::vector<CaseFile> files_;
  std::map<std::filesystem::path, std::vector<std::vector<Finding>>> leaks_;
};

Operator::Operator(const std::filesystem::path& folder, const OperatorOptions& options)
    : state_(std::make_unique<State>(folder, options)) {}

Operator::~Operator() = default;

Outcome Operator::Run(const Case& test_case) { return ExamineCases(state_->subject, {state_->Plan(test_case)})[0]; }

Case Operator::Bound(const Case& test_case) { return state_->Plan(test_case).bound; }

const OpSignature& Operator::Signature() { return state_->subject.Open(state_->subject.DefaultChip()).signature; }

std::vector<Case> Operator::Cases() {
  std::vector<Case> cases;
  for (const CaseFile& file : state_->Files()) cases.insert(cases.end(), file.cases.begin(), file.cases.end());
  return cases;
}

std::string Operator::CheckGolden(const Case& test_case) {
  TestSubject& subject = state_->subject;
  const PlannedCase planned = state_->Plan(test_case);
  Outcome outcome = ExamineCases(subject, {planned})[0];
  for (const Finding& leak : state_->LeaksInto(test_case)) {
    if (std::ranges::count(outcome.findings, leak.Signature(), &Finding::Signature) == 0)
      outcome.findings.push_back(leak);
  }
  const auto folder = state_->options.golden.empty() ? subject.Files().GoldenFolder("", state_->Files()[0].path)
                                                     : state_->options.golden;
  GoldenFile golden(GoldenFile::PathFor(folder, subject.Type(), planned.profile->name), subject.Type(),
                    planned.profile->name);
  OperatorResult result = ResultOfCases(subject, {planned}, {outcome});
  GateTest& test = result.tests[0] = CompareWithGolden(planned, outcome, golden, false);
  test.findings = outcome.findings;
  if (result.ExitStatus() == RunStatus::kClean) return "";

  std::string problems = test.unsupported.empty() ? "" : "tilecheck does not implement " + test.unsupported + "\n";
  for (const Finding& finding : test.findings) problems += finding.Gates() ? FormatFinding(finding) : "";
  std::erase_if(result.not_tested, [](const Untested& untested) { return !untested.required; });
  problems += FormatUntested(result.not_tested);
  if (!test.mismatch) return problems;
  if (test.golden == GoldenVerdict::kMissing) {
    return problems + fmt::format("{} has no golden \"{}\"; record it with `tilecheck check --update`\n",
                                  golden.Path().string(), test_case.name);
  }
  return problems + fmt::format("case \"{}\" differs from {} (golden -> now):\n{}", test_case.name,
                                golden.Path().string(), Indent(FormatDifferences(test.differences), 2));
}

std::string ToString(const Outcome& outcome) { return FormatOutcome(outcome); }

std::vector<Number> FieldValues(const Outcome& outcome, const std::string& name) {
  const std::vector<Field> fields = DecodeFields(outcome.plan);
  const Field* field = FindNamed(fields, name);
  if (field == nullptr) throw InputError(UnknownName("field", name, NamesOf(fields)));
  return field->values;
}

}  // namespace tilecheck

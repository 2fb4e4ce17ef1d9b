#include "tools/app/add_case.h"

#include <fmt/format.h>

#include "harness/files/case_words.h"
#include "harness/golden/golden_file.h"
#include "harness/profiles/load_profile.h"
#include "tools/app/examine_cases.h"

namespace tilecheck {

AddedCase AddCase(TestSubject& op, const AddRequest& request) {
  const std::vector<std::filesystem::path> own = op.Files().OwnCaseFiles();
  CaseFile extra{.path = !request.case_file.empty() ? std::filesystem::path(request.case_file)
                         : own.empty()              ? op.Files().NewCaseFile()
                                                    : own[0]};
  const CaseFile existing = std::filesystem::exists(extra.path) ? ReadCaseFile(extra.path) : CaseFile{};
  op.AdoptType(existing);
  const Instance& instance = op.Open(op.DefaultChip());
  extra.op = instance.signature.type;
  Case& typed = extra.cases.emplace_back(CaseFromWords(request.words, instance.signature));
  typed.name = request.name.empty() ? UnusedCaseName(existing.cases, fmt::format("case_{}", existing.cases.size() + 1))
                                    : request.name;
  if (!op.Spec().profile.empty()) {
    typed.profile = instance.profile.name;
    KeepProfile(instance.profile, extra);
  }
  RunPlanned(op, PlanCases(op, extra)[0]);  // A case that cannot be run must not reach the file.
  AppendCases(extra.path, extra);

  // Read back, so that the file's own default profile and mask apply as they will in `check`.
  CaseFile saved = ReadCaseFile(extra.path);
  std::erase_if(saved.cases, [&](const Case& other) { return other.name != typed.name; });
  const PlannedCase planned = PlanCases(op, saved).at(0);
  const Outcome outcome = ExamineCases(op, {planned})[0];
  const RunReport report{.operators = {ResultOfCases(op, {planned}, {outcome})}};
  GoldenFile golden(
      GoldenFile::PathFor(op.Files().GoldenFolder(request.golden, extra.path), extra.op, planned.profile->name),
      extra.op, planned.profile->name);
  if (!IsRecordable(outcome)) return {{planned, outcome}, {}, report};
  golden.Record(planned.bound, outcome);
  golden.Save();
  return {{planned, outcome}, golden.Path(), report};
}

}  // namespace tilecheck

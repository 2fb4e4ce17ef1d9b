// `tilecheck diff`: two builds of an operator, or two profiles, on the same inputs.
#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/diff/differ.h"
#include "fuzzers/property_search/case_source.h"
#include "harness/files/case_json.h"
#include "harness/model/bind.h"
#include "harness/model/names.h"
#include "tools/cli/command.h"
#include "tools/cli/git_revision.h"
#include "tools/report/text.h"
#include "tools/session/operator_session.h"

namespace tilecheck {
namespace {

struct DiffOptions {
  std::string folder;
  std::string other_folder;
  std::string base;
  std::string head;
  std::string base_profile;
  std::string base_op_type;
  std::vector<std::string> cases;
  uint64_t runs = 3000;
  uint64_t seed = 1;
  CommonOptions common;
};

OperatorSession SessionAt(const std::string& folder, const std::string& revision, const CommonOptions& common) {
  const std::filesystem::path today = InspectOperator(folder).path;
  return {revision.empty() ? today : FolderAtRevision(today, revision), common, today};
}

struct ProfileDiff {
  std::string before;
  std::string after;
  DiffReport report;
};

void PrintDiffs(const std::vector<ProfileDiff>& diffs) {
  for (const auto& [before, after, report] : diffs) {
    for (const Divergence& divergence : report.divergences) {
      fmt::print("{} differs first in {}; the smallest is {}\n{}", divergence.field, Counted(divergence.count, "input"),
                 ToString(divergence.smallest), Indent(FormatDifferences(divergence.differences), 2));
    }
    fmt::print("{}: {} in {} ({} accepted by both)\n", before == after ? after : before + " -> " + after,
               report.divergences.empty() ? "no difference" : Counted(report.divergences.size(), "difference"),
               Counted(report.compared, "input"), report.accepted);
  }
}

Json DiffsToJson(const std::vector<ProfileDiff>& diffs) {
  Json json = {{"compared", 0}, {"accepted", 0}, {"differences", Json::array()}};
  for (const auto& [before, after, report] : diffs) {
    json["compared"] = json["compared"].get<size_t>() + report.compared;
    json["accepted"] = json["accepted"].get<size_t>() + report.accepted;
    for (const Divergence& divergence : report.divergences) {
      Json fields = Json::array();
      for (const Difference& difference : divergence.differences)
        fields.push_back({{"field", difference.field}, {"before", difference.before}, {"after", difference.after}});
      Case smallest = divergence.smallest;
      smallest.name = divergence.field;
      smallest.profile = after;
      json["differences"].push_back({{"field", divergence.field},
                                     {"base_profile", before},
                                     {"inputs", divergence.count},
                                     {"case", CaseToJson(smallest)},
                                     {"fields", fields}});
    }
  }
  return json;
}

ExitStatus DiffCommand(const DiffOptions& options) {
  if (options.other_folder.empty() && options.base.empty() && options.head.empty() && options.base_profile.empty() &&
      options.base_op_type.empty()) {
    throw InputError("nothing to compare with: give a second folder, --base REV or --base-profile NAME");
  }
  const std::string& new_folder = options.other_folder.empty() ? options.folder : options.other_folder;
  OperatorSession after = SessionAt(new_folder, options.head, options.common);
  CommonOptions base_options = options.common;
  base_options.profile = options.base_profile;
  base_options.properties.clear();
  if (!options.base_op_type.empty()) base_options.op_type = options.base_op_type;
  OperatorSession before = SessionAt(options.folder, options.base, base_options);

  std::vector<PlannedCase> planned;
  if (!options.cases.empty() || !after.OwnCaseFiles().empty()) {
    for (const CaseFile& file : after.ReadCases(options.cases))
      std::ranges::move(after.Plan(file), std::back_inserter(planned));
  }
  if (base_options.op_type.empty() && std::ranges::count(before.Folder().op_types, after.OpType()) != 0)
    before.AdoptOpType({.op = after.OpType()});
  std::vector<PlatformProfile> profiles = {after.DefaultProfile()};
  for (const PlannedCase& one : planned) {
    if (options.base_profile.empty() && FindNamed(profiles, one.profile->name) == nullptr)
      profiles.push_back(*one.profile);
  }
  std::vector<ProfileDiff> diffs;
  for (const PlatformProfile& profile : profiles) {
    const Instance& now = after.Open(profile);
    const Instance& then = before.Open(options.base_profile.empty() ? profile : before.DefaultProfile());
    std::vector<Case> cases = DomainSamples(*now.worker, options.seed, options.runs / 20);
    for (const PlannedCase& one : planned) cases.push_back(Bind(one.bound, now.signature));
    diffs.push_back({then.profile.name, profile.name,
                     Diff({*then.worker, then.signature, then.profile}, {*now.worker, now.signature, now.profile},
                          cases, options.runs, options.seed)});
  }
  options.common.json ? fmt::print("{}", FormatJson(DiffsToJson(diffs))) : PrintDiffs(diffs);
  if (std::ranges::any_of(diffs, [](const ProfileDiff& diff) { return !diff.report.divergences.empty(); }))
    return ExitStatus::kFailed;
  if (std::ranges::any_of(diffs, [](const ProfileDiff& diff) { return diff.report.accepted == 0; })) {
    throw HarnessError(
        "no input was accepted by both sides, so no plans were compared; give an accepted case with --cases");
  }
  return ExitStatus::kClean;
}

const SubcommandRegistration kDiff([] {
  auto options = std::make_shared<DiffOptions>();
  return Subcommand{
      "diff", "Show the smallest inputs on which two builds, or two profiles, differ",
      "  tilecheck diff ops/tile --base HEAD\n  tilecheck diff old/tile new/tile\n  tilecheck diff cases/concat "
      "--base-profile Ascend910B1 --profile Ascend910B4",
      options->common.After(
          {{"OP", "The operator's folder; the earlier one if there are two", &options->folder, true},
           {"NEW_OP", "The later folder", &options->other_folder},
           {"--base", "Git revision of the earlier side", &options->base, false, "REV"},
           {"--head", "Git revision of the later side (default: the files as they are)", &options->head, false, "REV"},
           {"--base-profile", "Profile of the earlier side (default: the later side's)", &options->base_profile, false,
            "NAME_OR_FILE"},
           {"--base-op-type", "Operator type of the earlier side, if it differs", &options->base_op_type, false,
            "TYPE"},
           {"--cases", "Case file or folder to start from (default: the operator's own)", &options->cases, false,
            "FILE"},
           {"--runs", "Inputs to generate (default 3000)", &options->runs, false, "N"},
           {"--seed", "Seed of the generated inputs (default 1)", &options->seed, false, "N"}}),
      [options] { return DiffCommand(*options); }};
});

}  // namespace
}  // namespace tilecheck

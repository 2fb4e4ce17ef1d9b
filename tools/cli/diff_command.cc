// `tilecheck diff`: two builds of an operator, or two profiles, on the same inputs.
#include <fmt/format.h>

#include "harness/files/case_json.h"
#include "tools/app/diff.h"
#include "tools/cli/command.h"
#include "tools/report/finding_groups.h"
#include "tools/report/finding_json.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct DiffOptions {
  DiffRequest request;
  CommonOptions common;
};

void PrintDiffs(const std::vector<ChipDiff>& diffs) {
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

Json DiffsToJson(const std::vector<ChipDiff>& diffs) {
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

RunStatus DiffCommand(DiffOptions options) {
  options.request.spec = options.common.spec;
  const DiffResult result = DiffOperators(options.request, LocalBackend());
  if (options.common.json) {
    Json json = DiffsToJson(result.chips);
    json["not_tested"] = UntestedToJson(result.report.AllUntested());
    json["findings"] = Json::array();
    for (const TrackedFinding& tracked : result.report.AllFindings())
      json["findings"].push_back(TrackedToJson(tracked));
    json["exit_status"] = static_cast<int>(result.report.ExitStatus());
    fmt::print("{}", FormatJson(json));
  } else {
    PrintDiffs(result.chips);
    for (const FindingGroup& group : GroupFindings(result.report.AllFindings())) {
      if (group.first.Fails()) fmt::print("{}{}", FormatTracked(group.first), FormatOtherPlaces(group));
    }
  }
  std::fflush(stdout);
  fmt::print(stderr, "{}", FormatUntested(result.report.AllUntested()));
  return result.report.ExitStatus();
}

const SubcommandRegistration kDiff([] {
  auto options = std::make_shared<DiffOptions>();
  return Subcommand{
      "diff", "Show the smallest inputs on which two builds, or two profiles, differ",
      "  tilecheck diff ops/tile --base HEAD\n  tilecheck diff old/tile new/tile\n  tilecheck diff cases/concat "
      "--base-profile Ascend910B1 --profile Ascend910B4",
      options->common.AfterGate(
          {{"OP", "The operator's folder; the earlier one if there are two", &options->common.spec.folder, true},
           {"NEW_OP", "The later folder", &options->request.later_folder},
           {"--base", "Git revision of the earlier side", &options->request.base, false, "REV"},
           {"--head", "Git revision of the later side (default: the files as they are)", &options->request.head, false,
            "REV"},
           {"--base-profile", "Profile of the earlier side (default: the later side's)", &options->request.base_profile,
            false, "NAME_OR_FILE"},
           {"--base-op-type", "Operator type of the earlier side, if it differs", &options->request.base_op_type, false,
            "TYPE"},
           {"--cases", "Case file or folder to start from (default: the operator's own)", &options->common.spec.cases,
            false, "FILE"},
           {"--runs", "Inputs to generate (default 3000)", &options->request.runs, false, "N"},
           {"--model", "Draw the sizes of the model that this Hugging Face config.json describes",
            &options->common.spec.model, false, "FILE"},
           {"--seed", "Seed of the generated inputs (default 1)", &options->common.spec.seed, false, "N"}}),
      [options] { return DiffCommand(*options); }};
});

}  // namespace
}  // namespace tilecheck

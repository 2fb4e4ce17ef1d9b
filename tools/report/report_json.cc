// A run's report as `--json` prints it. Each command has its own layout, on which scripts rely.
#include <algorithm>

#include "harness/files/outcome_json.h"
#include "tools/report/finding_groups.h"
#include "tools/report/finding_json.h"
#include "tools/report/kernel_summary.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"

namespace tilecheck {
namespace {

constexpr size_t kRejectionsInJson = 10;

Json TextOrNull(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json TestToJson(const GateTest& test) {
  Json json = {{"name", test.name},
               {"test", ToString(test.kind)},
               {"profile", test.profile},
               {"passed", test.ExitStatus() == RunStatus::kClean},
               {"status", ToString(test.status)},
               {"golden", ToString(test.golden)},
               {"golden_file", test.golden_file},
               {"differences", Json::array()},
               {"findings", Json::array()}};
  if (!test.details.empty()) json["details"] = test.details;
  for (const Difference& difference : test.differences)
    json["differences"].push_back(
        {{"field", difference.field}, {"golden", difference.before}, {"now", difference.after}});
  for (const Finding& finding : test.findings) json["findings"].push_back(FindingToJson(finding));
  return json;
}

Json DeepestRejectionToJson(const SearchFigures& search) {
  if (!search.deepest_rejection) return {};
  const DeepestRejection& deepest = *search.deepest_rejection;
  return {{"location", deepest.location},
          {"reason", deepest.reason},
          {"case", ToString(deepest.test_case)},
          {"file", search.deepest_rejection_file}};
}

Json SearchToJson(const SearchFigures& search) {
  const FuzzReport& fuzzing = search.fuzzing;
  Json rejections = Json::array();
  for (size_t i = 0; i < std::min(fuzzing.rejections.size(), kRejectionsInJson); ++i)
    rejections.push_back({{"reason", fuzzing.rejections[i].reason}, {"count", fuzzing.rejections[i].count}});
  return {{"profile", search.profile},
          {"executions", fuzzing.counts.executions},
          {"accepted", fuzzing.counts.accepted},
          {"typical", fuzzing.counts.typical},
          {"empty", fuzzing.counts.empty},
          {"timeouts", fuzzing.counts.timeouts},
          {"restarts", fuzzing.counts.restarts},
          {"seconds", fuzzing.seconds},
          {"cpu_seconds", fuzzing.cpu_seconds},
          {"edges", fuzzing.counts.edges},
          {"tiling_keys", search.reach.tiling_keys},
          {"declared_keys", search.reach.declared_keys != 0 ? Json(search.reach.declared_keys) : Json()},
          {"seeds", search.seeds},
          {"corpus", search.corpus},
          {"kernel", KernelTallyToJson(search.kernel)},
          {"unconfirmed", search.unconfirmed},
          {"rejections", rejections},
          {"relations", search.relations},
          {"deepest_rejection", DeepestRejectionToJson(search)}};
}

Json SearchesToJson(const OperatorResult& result) {
  Json list = Json::array();
  for (const SearchFigures& search : result.searches) list.push_back(SearchToJson(search));
  return list;
}

Json CheckJson(const RunReport& report) {
  Json operators = Json::array();
  for (const OperatorResult& result : report.operators) {
    Json json = {{"op", result.op},
                 {"folder", result.folder},
                 {"passed", result.ExitStatus() == RunStatus::kClean},
                 {"error", TextOrNull(result.error)},
                 {"results", Json::array()},
                 {"findings", Json::array()},
                 {"orphans", Json::array()},
                 {"kernel", KernelStateToJson(result)},
                 {"notes", result.notes}};
    for (const GateTest& test : result.tests) json["results"].push_back(TestToJson(test));
    for (const TrackedFinding& one : result.findings) {
      if (one.finding.Gates()) json["findings"].push_back(TrackedToJson(one));
    }
    for (const Orphan& orphan : result.orphans)
      json["orphans"].push_back({{"file", orphan.file}, {"name", orphan.name}});
    if (!result.searches.empty()) json["chips"] = SearchesToJson(result);
    operators.push_back(std::move(json));
  }
  return {{"operators", operators}};
}

Json FuzzJson(const RunReport& report) {
  const OperatorResult& result = report.operators.at(0);
  const SearchTotals total = result.Totals();
  Json findings = Json::array();
  for (const TrackedFinding& tracked : result.findings) {
    Json finding = TrackedToJson(tracked);
    finding.update({{"profile", tracked.profiles.at(0)}, {"case", ToString(tracked.cases.back())}});
    findings.push_back(std::move(finding));
  }
  Json json = {{"op", result.op},
               {"seed", report.seed},
               {"executions", total.executions},
               {"accepted", total.accepted},
               {"seconds", total.seconds},
               {"tiling_keys", total.tiling_keys},
               {"findings", findings},
               {"chips", SearchesToJson(result)}};
  for (const SourceCoverage& source : result.lines) {
    json["coverage"].push_back({{"file", source.file},
                                {"lines", source.covered + source.uncovered.size()},
                                {"hit", source.covered},
                                {"missed", source.uncovered}});
  }
  json["kernel"] = KernelStateToJson(result);
  json["notes"] = result.notes;
  return json;
}

Json CampaignJson(const RunReport& report) {
  Json json = {{"run", report.run}, {"targets", Json::array()}, {"findings", Json::array()}};
  for (const OperatorResult& result : report.operators) {
    const SearchFigures& search = result.searches.at(0);
    json["targets"].push_back({{"op", result.op},
                               {"folder", result.folder},
                               {"profile", search.profile},
                               {"status", ToString(StatusAsTarget(result))},
                               {"error", TextOrNull(result.error)},
                               {"seconds", search.fuzzing.seconds},
                               {"executions", search.fuzzing.counts.executions},
                               {"accepted", search.fuzzing.counts.accepted},
                               {"covered_lines", search.reach.CoveredLines()},
                               {"total_lines", search.reach.TotalLines()},
                               {"tiling_keys", search.reach.tiling_keys},
                               {"corpus", search.corpus},
                               {"kernel", KernelStateToJson(result)}});
  }
  for (const TrackedFinding& tracked : report.AllFindings()) json["findings"].push_back(TrackedToJson(tracked));
  return json;
}

}  // namespace

std::string FormatReportJson(const RunReport& report) {
  Json json = report.command == RunReport::Command::kCheck  ? CheckJson(report)
              : report.command == RunReport::Command::kFuzz ? FuzzJson(report)
                                                            : CampaignJson(report);
  const GroupCounts counts = CountGroups(GroupFindings(report.AllFindings()));
  json["groups"] = {{"new", counts.new_groups},
                    {"known", counts.known},
                    {"baselined", counts.baselined},
                    {"fixed", counts.fixed},
                    {"not_gating", counts.not_gating}};
  json["kernels"] = {{"checked", CountKernels(report, KernelChecked::kFully)},
                     {"partly_checked", CountKernels(report, KernelChecked::kPartly)},
                     {"not_checked", CountKernels(report, KernelChecked::kNot)}};
  json["not_tested"] = UntestedToJson(report.AllUntested());
  json["interrupted"] = report.interrupted;
  json["exit_status"] = static_cast<int>(report.ExitStatus());
  return FormatJson(json);
}

}  // namespace tilecheck

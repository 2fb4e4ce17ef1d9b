#include "tools/cli/gate_report.h"

#include <fmt/format.h>

#include <map>

#include "harness/files/outcome_json.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr const char* kGoldenVerdicts[] = {"matches", "differs", "missing", "recorded"};

std::string GoldenDetails(const CaseReport& report) {
  const std::string file = ShortPath(report.golden_file);
  switch (report.golden) {
    case GoldenVerdict::kMatches: return "";
    case GoldenVerdict::kMissing:
      return fmt::format("no golden in {}; record it by running this command with --update\n", file);
    case GoldenVerdict::kDiffers:
      return fmt::format("differs from {} (golden -> now):\n{}", file,
                         Indent(FormatDifferences(report.differences), 2));
    case GoldenVerdict::kRecorded:
      return fmt::format("recorded in {}\n{}", file, Indent(FormatDifferences(report.differences), 2));
  }
  return "";
}

// A finding that does not gate is shown once, however many cases have it.
std::string Details(const CaseReport& report, std::map<std::string, int>& shown) {
  std::string text;
  if (!report.unsupported.empty())
    text += fmt::format("calls {}, which tilecheck does not implement\n", report.unsupported);
  for (const Finding& finding : report.findings) {
    if (finding.Gates() || shown[finding.Signature()]++ == 0) text += FormatFinding(finding);
  }
  return text + GoldenDetails(report);
}

Json CaseToJson(const CaseReport& report) {
  Json json = {{"name", report.name},
               {"profile", report.profile},
               {"passed", report.verdict == ExitStatus::kClean},
               {"status", ToString(report.status)},
               {"golden", kGoldenVerdicts[static_cast<size_t>(report.golden)]},
               {"golden_file", report.golden_file.string()},
               {"differences", Json::array()},
               {"findings", Json::array()}};
  for (const Difference& difference : report.differences)
    json["differences"].push_back(
        {{"field", difference.field}, {"golden", difference.before}, {"now", difference.after}});
  for (const Finding& finding : report.findings) json["findings"].push_back(FindingToJson(finding));
  return json;
}

}  // namespace

std::string FormatGateReport(const GateReport& report, const GateSettings& settings) {
  const std::string title = ShortPath(report.folder);
  if (!report.error.empty()) return fmt::format("ERROR {}: {}\n", title, report.error);
  std::string text;
  std::map<std::string, int> shown;
  size_t failed = 0;
  for (const CaseReport& one : report.cases) {
    failed += one.verdict != ExitStatus::kClean ? 1 : 0;
    const std::string details = Details(one, shown);
    if (details.empty()) continue;
    text += fmt::format("{}: case \"{}\" on {}{}\n{}", report.op, one.name, one.profile,
                        one.verdict == ExitStatus::kClean ? "" : " FAILED", Indent(details, 2));
  }
  for (const Orphan& orphan : report.orphans) {
    text += fmt::format("{}: orphan golden \"{}\" has no case; {}\n", ShortPath(orphan.file), orphan.name,
                        settings.prune ? "removed" : "remove it with --update --prune");
  }
  for (const std::string& note : report.notes) text += fmt::format("{}: note: {}\n", report.op, note);
  return text + fmt::format("{} {}: {} of {} passed\n", report.verdict == ExitStatus::kClean ? "ok  " : "FAIL", title,
                            report.cases.size() - failed, Counted(report.cases.size(), "case"));
}

std::string FormatGateJson(const std::vector<GateReport>& reports) {
  Json operators = Json::array();
  for (const GateReport& report : reports) {
    Json json = {{"op", report.op},
                 {"folder", report.folder.string()},
                 {"passed", report.verdict == ExitStatus::kClean},
                 {"error", report.error.empty() ? Json() : Json(report.error)},
                 {"results", Json::array()},
                 {"orphans", Json::array()},
                 {"notes", report.notes}};
    for (const CaseReport& one : report.cases) json["results"].push_back(CaseToJson(one));
    for (const Orphan& orphan : report.orphans)
      json["orphans"].push_back({{"file", orphan.file.string()}, {"name", orphan.name}});
    operators.push_back(std::move(json));
  }
  return FormatJson({{"operators", operators}});
}

JunitSuite ToJunit(const GateReport& report) {
  using Verdict = JunitCase::Verdict;
  JunitSuite suite{.name = ShortPath(report.folder)};
  if (!report.error.empty()) suite.cases.push_back({"setup", Verdict::kError, report.error});
  for (const CaseReport& one : report.cases) {
    std::map<std::string, int> shown;
    const Verdict verdict = one.verdict == ExitStatus::kClean    ? Verdict::kPassed
                            : one.verdict == ExitStatus::kFailed ? Verdict::kFailed
                                                                 : Verdict::kError;
    suite.cases.push_back({fmt::format("{} on {}", one.name, one.profile), verdict, Details(one, shown)});
  }
  return suite;
}

}  // namespace tilecheck

#include "tools/cli/gate_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/files/outcome_json.h"
#include "tools/report/finding_json.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr const char* kGoldenVerdicts[] = {"matches", "differs", "missing", "recorded", "none"};

std::string GoldenDetails(const CaseReport& report) {
  const std::string file = ShortPath(report.golden_file);
  switch (report.golden) {
    case GoldenVerdict::kNone: return report.details;
    case GoldenVerdict::kMatches: return "";
    case GoldenVerdict::kMissing:
      if (report.verdict == ExitStatus::kClean) return "";  // A crash that the baseline knows has no plan to record.
      return fmt::format("no golden in {}; record it by running this command with --update\n", file);
    case GoldenVerdict::kDiffers:
      return fmt::format("differs from {} (golden -> now):\n{}", file,
                         Indent(FormatDifferences(report.differences), 2));
    case GoldenVerdict::kRecorded:
      return fmt::format("recorded in {}\n{}", file, Indent(FormatDifferences(report.differences), 2));
  }
  return "";
}

// The fuzzer's cases are in no file of the user's, so they are spelled out.
std::string Reproduction(const Finding& finding, const std::vector<TrackedFinding>& tracked) {
  for (const TrackedFinding& one : tracked) {
    if (one.finding.Signature() != finding.Signature() || one.smallest_case.empty()) continue;
    return fmt::format("  case: {}\n{}", one.smallest_case, one.replay.empty() ? "" : "  replay: " + one.replay + "\n");
  }
  return "";
}

std::string BaselineDetails(const GateReport& report, const std::vector<TrackedFinding>& tracked) {
  std::string text;
  size_t known = 0;
  for (const TrackedFinding& one : tracked) {
    if (one.standing == Standing::kFixed) text += FormatTracked(one);
    known += one.standing == Standing::kKnown ? 1 : 0;
  }
  return known == 0 ? text
                    : fmt::format("{}{}: {} in the baseline\n", text, report.op, Counted(known, "known finding"));
}

std::string Tally(const GateReport& report) {
  size_t all[2] = {};  // Cases, then properties.
  size_t passed[2] = {};
  for (const CaseReport& one : report.cases) {
    const size_t sort = one.golden == GoldenVerdict::kNone ? 1 : 0;
    ++all[sort];
    passed[sort] += one.verdict == ExitStatus::kClean ? 1 : 0;
  }
  const std::string properties =
      all[1] == 0 ? "" : fmt::format(" and {} of {}", passed[1], Counted(all[1], "property test"));
  return fmt::format("{} of {}{} passed", passed[0], Counted(all[0], "case"), properties);
}

// A finding that does not gate is shown once, however many cases have it.
std::string Details(const CaseReport& report, const std::vector<TrackedFinding>& tracked,
                    std::map<std::string, int>& shown) {
  std::string text;
  if (!report.unsupported.empty())
    text += fmt::format("calls {}, which tilecheck does not implement\n", report.unsupported);
  for (const Finding& finding : report.findings) {
    if (finding.Gates() || shown[finding.Signature()]++ == 0) text += FormatFinding(finding);
    if (finding.Gates() && report.golden_file.empty() && report.details.empty()) text += Reproduction(finding, tracked);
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
  if (!report.details.empty()) json["details"] = report.details;
  for (const Difference& difference : report.differences)
    json["differences"].push_back(
        {{"field", difference.field}, {"golden", difference.before}, {"now", difference.after}});
  for (const Finding& finding : report.findings) json["findings"].push_back(FindingToJson(finding));
  return json;
}

}  // namespace

std::string FormatGateReport(const GateReport& report, const std::vector<TrackedFinding>& tracked,
                             const GateSettings& settings) {
  const std::string title = ShortPath(report.folder);
  if (!report.error.empty()) return fmt::format("ERROR {}: {}\n", title, report.error);
  std::string text;
  std::map<std::string, int> shown;
  for (const CaseReport& one : report.cases) {
    const std::string details = Details(one, tracked, shown);
    if (details.empty()) continue;
    text +=
        fmt::format("{}: {} \"{}\" on {}{}\n{}", report.op, one.golden == GoldenVerdict::kNone ? "property" : "case",
                    one.name, one.profile, one.verdict == ExitStatus::kClean ? "" : " FAILED", Indent(details, 2));
  }
  for (const Orphan& orphan : report.orphans) {
    text += fmt::format("{}: orphan golden \"{}\" has no case; {}\n", ShortPath(orphan.file), orphan.name,
                        settings.prune ? "removed" : "remove it with --update --prune");
  }
  for (const std::string& note : report.notes) text += fmt::format("{}: note: {}\n", report.op, note);
  return text + BaselineDetails(report, tracked) +
         fmt::format("{} {}: {}\n", report.verdict == ExitStatus::kClean ? "ok  " : "FAIL", title, Tally(report));
}

std::string OperatorJson(const GateReport& report, const std::vector<TrackedFinding>& tracked) {
  Json json = {{"op", report.op},
               {"folder", report.folder.string()},
               {"passed", report.verdict == ExitStatus::kClean},
               {"error", report.error.empty() ? Json() : Json(report.error)},
               {"results", Json::array()},
               {"findings", Json::array()},
               {"orphans", Json::array()},
               {"notes", report.notes}};
  for (const CaseReport& one : report.cases) json["results"].push_back(CaseToJson(one));
  for (const TrackedFinding& one : tracked) {
    if (one.finding.Gates()) json["findings"].push_back(TrackedToJson(one));
  }
  for (const Orphan& orphan : report.orphans)
    json["orphans"].push_back({{"file", orphan.file.string()}, {"name", orphan.name}});
  return CompactJson(json);
}

std::string FormatGateJson(const std::vector<std::string>& operators) {
  Json list = Json::array();
  for (const std::string& entry : operators) list.push_back(Json::parse(entry));
  return FormatJson({{"operators", list}});
}

OperatorSummary ToSummary(const GateReport& report) {
  OperatorSummary summary{.name = ShortPath(report.folder),
                          .passed = report.verdict == ExitStatus::kClean,
                          .detail = report.error.empty() ? Tally(report) : "not checked",
                          .error = report.error};
  for (const CaseReport& one : report.cases) {
    if (one.verdict == ExitStatus::kClean) continue;
    const std::string title = fmt::format("case \"{}\" on {}", one.name, one.profile);
    if (!one.unsupported.empty()) {
      summary.error += fmt::format("{} calls {}, which tilecheck does not implement\n", title, one.unsupported);
    } else if (one.status == Status::kTimeout) {
      summary.error += title + " timed out\n";
    } else if (one.golden == GoldenVerdict::kDiffers || one.golden == GoldenVerdict::kMissing) {
      summary.mismatches.push_back({one.golden_file, fmt::format("{}: {}", title, GoldenDetails(one))});
    }
  }
  return summary;
}

JunitSuite ToJunit(const GateReport& report, const std::vector<TrackedFinding>& tracked) {
  using Verdict = JunitCase::Verdict;
  JunitSuite suite{.name = ShortPath(report.folder)};
  if (!report.error.empty()) suite.cases.push_back({"setup", Verdict::kError, report.error});
  for (const CaseReport& one : report.cases) {
    std::map<std::string, int> shown;
    const Verdict verdict = one.verdict == ExitStatus::kClean    ? Verdict::kPassed
                            : one.verdict == ExitStatus::kFailed ? Verdict::kFailed
                                                                 : Verdict::kError;
    suite.cases.push_back({fmt::format("{} on {}", one.name, one.profile), verdict, Details(one, tracked, shown)});
  }
  if (const std::string details = BaselineDetails(report, tracked); !details.empty())
    suite.cases.push_back({"baseline", Verdict::kPassed, details});
  return suite;
}

}  // namespace tilecheck

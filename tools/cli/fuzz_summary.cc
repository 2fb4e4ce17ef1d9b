#include "tools/cli/fuzz_summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/files/outcome_json.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr size_t kRejectionsShown = 3;
constexpr size_t kRejectionsInJson = 10;
constexpr size_t kMaxLineLength = 400;
constexpr double kLowAcceptedPercent = 5;

double Percent(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

std::string OneLine(std::string_view text) {
  std::string line(Trim(text));
  std::ranges::replace(line, '\n', ' ');
  return line.size() > kMaxLineLength ? line.substr(0, kMaxLineLength) + "..." : line;
}

// The folders of a reason's source file only push its text off the screen.
std::string ShortReason(const std::string& reason) {
  const size_t folder_end = reason.starts_with('/') ? reason.rfind('/', reason.find(':')) + 1 : 0;
  return OneLine(reason.substr(folder_end));
}

std::string FormatSaved(const FindingFile& file) {
  const Reproducer& reproducer = file.reproducer;
  std::string text = FormatFinding(reproducer.finding);
  for (const Case& call : reproducer.cases) {
    text += fmt::format("  case on {}: {}\n", file.profile.name, OneLine(ToString(call)));
  }
  return text + fmt::format("  tilecheck replay {}\n\n", ShellQuote(ShortPath(reproducer.finding.file)));
}

std::string FormatChip(const std::string& op, const ChipRun& run) {
  const FuzzCounts& counts = run.report.counts;
  std::string text = fmt::format("{} on {}: {} in {:.1f} s, {:.0f}% accepted, {}{}, corpus of {}\n", op, run.profile,
                                 Counted(counts.executions, "execution"), run.report.seconds,
                                 Percent(counts.accepted, counts.executions), Counted(counts.keys, "tiling key"),
                                 run.declared_keys ? fmt::format(" of {} declared", *run.declared_keys) : "",
                                 Counted(run.corpus_size, "case"));
  const std::vector<Rejection>& rejections = run.report.rejections;
  for (size_t i = 0; i < std::min(rejections.size(), kRejectionsShown); ++i) {
    text += fmt::format("  {:>4.1f}% {}\n", Percent(rejections[i].count, counts.executions),
                        ShortReason(rejections[i].reason));
  }
  return text;
}

Json ChipToJson(const ChipRun& run) {
  const FuzzReport& report = run.report;
  Json rejections = Json::array();
  for (size_t i = 0; i < std::min(report.rejections.size(), kRejectionsInJson); ++i) {
    rejections.push_back({{"reason", report.rejections[i].reason}, {"count", report.rejections[i].count}});
  }
  return {{"profile", run.profile},
          {"executions", report.counts.executions},
          {"accepted", report.counts.accepted},
          {"empty", report.counts.empty},
          {"timeouts", report.counts.timeouts},
          {"restarts", report.counts.restarts},
          {"seconds", report.seconds},
          {"cpu_seconds", report.cpu_seconds},
          {"edges", report.counts.edges},
          {"tiling_keys", report.harvest.tiling_keys},
          {"declared_keys", run.declared_keys ? Json(*run.declared_keys) : Json()},
          {"seeds", run.seeds},
          {"corpus", run.corpus_size},
          {"unconfirmed", run.unconfirmed},
          {"rejections", rejections}};
}

std::string FormatCoverage(const LineCoverage& coverage) {
  std::string text = coverage.empty() ? "" : "Lines of the tiling sources that the corpus runs:\n";
  for (const auto& [path, file] : coverage) {
    text += fmt::format("  {:>5.1f}% of {:>4}  {}\n", Percent(file.hit.size(), file.lines.size()), file.lines.size(),
                        ShortPath(path));
  }
  return text;
}

Json CoverageToJson(const LineCoverage& coverage) {
  Json files = Json::array();
  for (const auto& [path, file] : coverage) {
    std::vector<int> missed;
    std::ranges::set_difference(file.lines, file.hit, std::back_inserter(missed));
    files.push_back(
        {{"file", path.string()}, {"lines", file.lines.size()}, {"hit", file.hit.size()}, {"missed", missed}});
  }
  return files;
}

}  // namespace

std::string FormatProgress(const std::string& profile, const FuzzCounts& counts) {
  return fmt::format("{}: {}, {:.0f}% accepted, {}, {}, {}", profile, Counted(counts.executions, "execution"),
                     Percent(counts.accepted, counts.executions), Counted(counts.edges, "edge"),
                     Counted(counts.keys, "key"), Counted(counts.suspects, "suspect"));
}

std::string FormatFuzzResult(const FuzzResult& result) {
  std::string text;
  size_t gating = 0;
  for (const FindingFile& file : result.findings) {
    text += FormatSaved(file);
    gating += file.reproducer.finding.Gates() ? 1 : 0;
  }
  for (const ChipRun& run : result.chips) text += FormatChip(result.op, run);
  return text + FormatCoverage(result.coverage) +
         fmt::format("{}, {} gating (--seed {})\n", Counted(result.findings.size(), "finding"), gating, result.seed);
}

std::vector<std::string> FuzzNotes(const FuzzResult& result) {
  std::vector<std::string> notes = result.notes;
  for (const ChipRun& run : result.chips) {
    const FuzzCounts& counts = run.report.counts;
    if (Percent(counts.accepted, counts.executions) >= kLowAcceptedPercent || run.report.rejections.empty()) continue;
    const char* remedy =
        counts.unsupported != 0 ? "give the SDK's sources with --with, if they hold the missing API"
        : counts.accepted != 0
            ? "fuzz for longer, or give accepted cases of more kinds with --cases"
            : "give one accepted case with --cases (`tilecheck gtest --record` takes them from existing "
              "tests), and its \"compile_info\" if TilingParse needs one";
    notes.push_back(fmt::format(
        "only {} of {} cases were accepted on {}, so little was tested. Most ended with \"{}\". "
        "To get further, {}.",
        counts.accepted, counts.executions, run.profile, ShortReason(run.report.rejections[0].reason), remedy));
  }
  return notes;
}

Json FuzzResultToJson(const FuzzResult& result) {
  FuzzCounts total;
  double seconds = 0;
  std::set<uint64_t> keys;
  Json chips = Json::array();
  for (const ChipRun& run : result.chips) {
    total.executions += run.report.counts.executions;
    total.accepted += run.report.counts.accepted;
    seconds += run.report.seconds;
    keys.insert(run.report.harvest.tiling_keys.begin(), run.report.harvest.tiling_keys.end());
    chips.push_back(ChipToJson(run));
  }
  Json findings = Json::array();
  for (const FindingFile& file : result.findings) {
    Json finding = FindingToJson(file.reproducer.finding);
    finding["profile"] = file.profile.name;
    finding["case"] = ToString(file.reproducer.cases.back());
    findings.push_back(std::move(finding));
  }
  Json json = {
      {"op", result.op},    {"seed", result.seed}, {"executions", total.executions}, {"accepted", total.accepted},
      {"seconds", seconds}, {"tiling_keys", keys}, {"findings", findings},           {"chips", chips}};
  if (!result.coverage.empty()) json["coverage"] = CoverageToJson(result.coverage);
  json["notes"] = FuzzNotes(result);
  return json;
}

}  // namespace tilecheck

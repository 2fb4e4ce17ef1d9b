#include "tools/runners/gtest/test_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/files/json.h"
#include "harness/model/names.h"
#include "tools/build/host/source_tree.h"
#include "tools/report/junit.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr size_t kShownOperators = 5;

struct Cause {
  std::string text;
  size_t tests = 0;
  size_t files = 0;  ///< That did not run at all.
  std::vector<std::string> operators{};
};

void Add(const OperatorTests& tests, TestTotals& totals) {
  ++totals.operators;
  totals.built += std::ranges::all_of(tests.files, [](const auto& file) { return file.cause.empty(); }) ? 1 : 0;
  for (const TestFileResult& file : tests.files) {
    totals.tests += file.tests.size();
    totals.passed += std::ranges::count(file.tests, TestStatus::kPassed, &TestResult::status);
    totals.skipped += std::ranges::count(file.tests, TestStatus::kSkipped, &TestResult::status);
    totals.failed += std::ranges::count_if(file.tests, &TestResult::Failed);
  }
}

std::vector<Cause> Causes(const std::vector<OperatorReport>& reports) {
  std::vector<Cause> causes;
  for (const OperatorReport& report : reports) {
    const std::string name = ShortPath(report.tests.op.path);
    const auto cause_for = [&](const std::string& text) -> Cause& {
      const auto found = std::ranges::find(causes, text, &Cause::text);
      Cause& cause = found != causes.end() ? *found : causes.emplace_back(Cause{text});
      if (cause.operators.empty() || cause.operators.back() != name) cause.operators.push_back(name);
      return cause;
    };
    for (const TestFileResult& file : report.tests.files) {
      if (!file.cause.empty()) ++cause_for(file.cause).files;
      for (const TestResult& test : file.tests) {
        if (test.Failed()) ++cause_for(test.cause).tests;
      }
    }
  }
  std::ranges::sort(causes, [](const Cause& a, const Cause& b) {
    return a.operators.size() != b.operators.size() ? a.operators.size() > b.operators.size() : a.text < b.text;
  });
  return causes;
}

std::string Remarks(const std::vector<CaseRemark>& remarks, std::string_view heading) {
  std::string text = remarks.empty() ? "" : fmt::format("  {} ({}):\n", heading, remarks.size());
  for (const CaseRemark& remark : remarks) text += fmt::format("    {}: {}\n", remark.name, remark.text);
  return text;
}

Json ToJson(const std::vector<CaseRemark>& remarks) {
  Json list = Json::array();
  for (const CaseRemark& remark : remarks) list.push_back({{"name", remark.name}, {"message", remark.text}});
  return list;
}

Json ToJson(const OperatorReport& report) {
  const OperatorTests& tests = report.tests;
  Json json = {{"path", ShortPath(tests.op.path)}, {"tests", Json::array()},
               {"build_errors", Json::array()},    {"notes", tests.notes},
               {"recorded", Json::array()},        {"coverage", Json::array()}};
  for (const TestFileResult& file : tests.files) {
    const std::string name = Branch(file.file, tests.op.path);
    if (!file.cause.empty())
      json["build_errors"].push_back({{"file", name}, {"cause", file.cause}, {"message", file.error}});
    for (const TestResult& test : file.tests) {
      json["tests"].push_back({{"name", test.name},
                               {"file", name},
                               {"chip", test.chip},
                               {"status", ToString(test.status)},
                               {"cause", test.cause},
                               {"message", test.details}});
    }
  }
  for (const Recording& recording : report.recordings) {
    json["recorded"].push_back({{"op", recording.cases.op},
                                {"file", recording.cases.path.string()},
                                {"cases", recording.cases.cases.size()},
                                {"differing", ToJson(recording.differing)},
                                {"unusable", ToJson(recording.unusable)}});
  }
  for (const auto& [path, file] : tests.coverage) {
    json["coverage"].push_back(
        {{"file", ShortPath(path)}, {"lines_hit", file.hit.size()}, {"lines", file.lines.size()}});
  }
  return json;
}

}  // namespace

TestTotals Total(const std::vector<OperatorReport>& reports) {
  TestTotals totals;
  for (const OperatorReport& report : reports) Add(report.tests, totals);
  return totals;
}

std::string FormatOperatorReport(const OperatorReport& report) {
  const OperatorTests& tests = report.tests;
  TestTotals totals;
  Add(tests, totals);
  const std::string score = fmt::format("{} of {} passed", totals.passed, Counted(totals.tests, "test"));
  std::string text =
      fmt::format("{}: {}\n", ShortPath(tests.op.path), totals.tests + totals.built == 0 ? "did not build" : score);
  for (const TestFileResult& file : tests.files) {
    if (!file.cause.empty()) {
      text += fmt::format("  did not run {}: {}\n{}", Branch(file.file, tests.op.path).string(), file.cause,
                          Indent(file.error + "\n", 4));
    }
    for (const TestResult& test : file.tests) {
      if (!test.Failed()) continue;
      text += fmt::format("  {} {} on {}\n{}", ToString(test.status), test.name, test.chip,
                          Indent(std::string(Trim(test.details)) + "\n", 4));
    }
  }
  for (const auto& [path, file] : tests.coverage) {
    text += fmt::format("  {} of {} ran in {}\n", file.hit.size(), Counted(file.lines.size(), "line"), ShortPath(path));
  }
  for (const Recording& recording : report.recordings) {
    if (!recording.cases.cases.empty()) {
      text += fmt::format("  recorded {} of {} in {}\n", Counted(recording.cases.cases.size(), "case"),
                          recording.cases.op, recording.cases.path.string());
    }
    text += Remarks(recording.differing, "another result when run as in production, after the real TilingParse");
    text += Remarks(recording.unusable, "calls that could not be recorded");
  }
  for (const std::string& note : tests.notes) text += Indent("note: " + note + "\n", 2);
  return text;
}

std::string FormatTestSummary(const std::vector<OperatorReport>& reports) {
  const TestTotals totals = Total(reports);
  std::string text = fmt::format("\n{} of {} built; {} of {} passed, {} failed, {} skipped\n", totals.built,
                                 Counted(totals.operators, "operator"), totals.passed, Counted(totals.tests, "test"),
                                 totals.failed, totals.skipped);
  for (Cause& cause : Causes(reports)) {
    const size_t count = cause.operators.size();
    if (count > kShownOperators) {
      cause.operators.resize(kShownOperators);
      cause.operators.emplace_back("...");
    }
    std::vector<std::string> amounts;
    if (cause.files != 0) amounts.push_back(Counted(cause.files, "test file"));
    if (cause.tests != 0) amounts.push_back(Counted(cause.tests, "test"));
    text += fmt::format("  {}: {} of {} ({})\n", cause.text, fmt::join(amounts, " and "), Counted(count, "operator"),
                        fmt::join(cause.operators, ", "));
  }
  return text;
}

std::string FormatTestJson(const std::vector<OperatorReport>& reports) {
  const TestTotals totals = Total(reports);
  Json json = {{"built", totals.built},     {"tests", totals.tests},     {"passed", totals.passed},
               {"failed", totals.failed},   {"skipped", totals.skipped}, {"causes", Json::array()},
               {"operators", Json::array()}};
  for (const Cause& cause : Causes(reports)) {
    json["causes"].push_back(
        {{"cause", cause.text}, {"tests", cause.tests}, {"files", cause.files}, {"operators", cause.operators}});
  }
  for (const OperatorReport& report : reports) json["operators"].push_back(ToJson(report));
  return FormatJson(json);
}

std::string FormatTestJunit(const std::vector<OperatorReport>& reports) {
  using Verdict = JunitCase::Verdict;
  constexpr std::array kVerdicts = {Verdict::kPassed, Verdict::kSkipped, Verdict::kFailed, Verdict::kError,
                                    Verdict::kError};
  std::vector<JunitSuite> suites;
  for (const OperatorReport& report : reports) {
    for (const TestFileResult& file : report.tests.files) {
      JunitSuite& suite = suites.emplace_back(JunitSuite{ShortPath(file.file)});
      if (!file.cause.empty()) suite.cases.push_back({"build", Verdict::kError, file.cause + "\n" + file.error});
      for (const TestResult& test : file.tests) {
        suite.cases.push_back({test.name, kVerdicts.at(static_cast<size_t>(test.status)), test.details, test.seconds});
      }
    }
  }
  return FormatJunit(suites);
}

}  // namespace tilecheck

#include "tools/report/phrases.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "harness/model/enum_names.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxLineLength = 400;
constexpr size_t kNamesInShortList = 4;

std::string TallyOf(const OperatorResult& result, GateTest::Kind kind, const std::string& noun) {
  size_t all = 0;
  size_t passed = 0;
  for (const GateTest& test : result.tests) {
    all += test.kind == kind ? 1 : 0;
    passed += test.kind == kind && test.ExitStatus() == RunStatus::kClean ? 1 : 0;
  }
  if (kind == GateTest::Kind::kCase) return fmt::format("{} of {}", passed, Counted(all, noun));
  // The user did not write the baseline's cases, so they are mentioned only when they fail.
  if (all == 0 || (kind == GateTest::Kind::kRecheck && passed == all)) return "";
  return fmt::format(" and {} of {}", passed, Counted(all, noun));
}

std::string TitleOf(const GateTest& test) {
  return fmt::format("{} \"{}\" on {}", ToString(test.kind), test.name, test.profile);
}

}  // namespace

TargetStatus StatusAsTarget(const OperatorResult& result) {
  if (!result.error.empty()) return TargetStatus::kIncomplete;
  TargetStatus status = result.ExitStatus() == RunStatus::kClean ? TargetStatus::kClean : TargetStatus::kIncomplete;
  for (const TrackedFinding& tracked : result.findings) {
    if (!tracked.Fails()) continue;
    status = std::min(status,
                      tracked.standing == Standing::kNew ? TargetStatus::kNewFindings : TargetStatus::kKnownFindings);
  }
  return status;
}

std::string ToString(TargetStatus status) {
  constexpr std::string_view kNames[] = {"new findings", "known findings", "incomplete", "clean"};
  return NameOfEnum(status, kNames);
}

std::string WhatRan(const OperatorResult& result) {
  using enum GateTest::Kind;
  if (!result.tests.empty()) {
    return TallyOf(result, kCase, "case") + TallyOf(result, kProperty, "property test") +
           TallyOf(result, kSearch, "fuzzing run") + TallyOf(result, kRecheck, "baseline test") + " passed";
  }
  std::vector<std::string> searches;
  for (const SearchFigures& search : result.searches) {
    const FuzzCounts& counts = search.fuzzing.counts;
    if (counts.executions == 0) continue;
    searches.push_back(fmt::format("{}{}, {} accepted, {}", result.searches.size() > 1 ? search.profile + ": " : "",
                                   Counted(counts.executions, "case"), counts.accepted, ToString(search.reach)));
  }
  return searches.empty() ? "nothing was run" : fmt::format("{}", fmt::join(searches, "; "));
}

std::string TestDetails(const GateTest& test) {
  const std::string file = ShortPath(test.golden_file);
  switch (test.golden) {
    case GoldenVerdict::kNone: return test.details;
    case GoldenVerdict::kMatches: return "";
    case GoldenVerdict::kMissing:
      if (!test.mismatch) return "";  // A crash has no plan to record.
      return fmt::format("no golden in {}; record it by running this command with --update\n", file);
    case GoldenVerdict::kDiffers:
      return fmt::format("differs from {} (golden -> now):\n{}", file, Indent(FormatDifferences(test.differences), 2));
    case GoldenVerdict::kRecorded:
      return fmt::format("recorded in {}\n{}", file, Indent(FormatDifferences(test.differences), 2));
  }
  return "";
}

std::vector<Mismatch> MismatchesOf(const OperatorResult& result) {
  std::vector<Mismatch> mismatches;
  for (const GateTest& test : result.tests) {
    if (!test.mismatch || !test.unsupported.empty() || test.status == Status::kTimeout) continue;
    if (test.golden == GoldenVerdict::kDiffers || test.golden == GoldenVerdict::kMissing) {
      mismatches.push_back({test.golden_file, fmt::format("{}: {}", TitleOf(test), TestDetails(test))});
    } else if (test.kind == GateTest::Kind::kProperty) {
      mismatches.push_back({result.source.empty() ? result.folder : result.source,
                            fmt::format("{}: {}", TitleOf(test), TestDetails(test))});
    }
  }
  return mismatches;
}

std::string ErrorsOf(const OperatorResult& result) {
  std::string errors = result.error;
  for (const GateTest& test : result.tests) {
    if (test.ExitStatus() == RunStatus::kClean) continue;
    if (!test.unsupported.empty()) {
      errors += fmt::format("{} calls {}, which tilecheck does not implement\n", TitleOf(test), test.unsupported);
    } else if (test.status == Status::kTimeout) {
      errors += TitleOf(test) + " timed out\n";
    }
  }
  return errors;
}

std::vector<std::string> NotesToPrint(const OperatorResult& result) {
  std::vector<std::string> notes = result.notes;
  std::erase_if(notes, [&](const std::string& note) {
    return std::ranges::count(result.not_tested, note, &Untested::reason) != 0;
  });
  return notes;
}

std::string NameOf(const Untested& untested) {
  const bool says_whose = untested.op.empty() || untested.op == untested.name;
  // The name of a check says by itself what it is.
  const std::string what = untested.what == Untested::What::kCheck ? "" : ToString(untested.what) + " ";
  return fmt::format("{}{}{}", what, ShortPath(untested.name), says_whose ? "" : " of " + untested.op);
}

std::vector<UntestedGroup> GroupUntested(const std::vector<Untested>& not_tested) {
  std::vector<UntestedGroup> groups;
  for (const bool required : {true, false}) {
    std::map<std::string, size_t> positions;
    for (const Untested& untested : not_tested) {
      if (untested.required != required) continue;
      const auto [position, is_first] = positions.try_emplace(untested.reason, groups.size());
      if (is_first) groups.push_back({untested.reason, required, {}});
      groups[position->second].names.push_back(NameOf(untested));
    }
  }
  return groups;
}

std::vector<Untested> WithoutKernelGaps(std::vector<Untested> not_tested) {
  std::erase_if(not_tested, [](const Untested& untested) { return untested.is_kernel_gap; });
  return not_tested;
}

std::string JoinNames(std::vector<std::string> names, ListLength length) {
  if (length == ListLength::kShort && names.size() > kNamesInShortList + 1) {
    const size_t more = names.size() - kNamesInShortList;
    names.resize(kNamesInShortList);
    names.push_back(fmt::format("and {} more that --json lists", more));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

double Percent(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

std::string OneLine(std::string_view text) {
  std::string line(Trim(text));
  std::ranges::replace(line, '\n', ' ');
  return line.size() > kMaxLineLength ? line.substr(0, kMaxLineLength) + "..." : line;
}

// A reason starts with the path of a source file. Its folders are dropped, to leave room for the message.
std::string ShortReason(const std::string& reason) {
  const size_t folder_end = reason.starts_with('/') ? reason.rfind('/', reason.find(':')) + 1 : 0;
  return OneLine(reason.substr(folder_end));
}

}  // namespace tilecheck

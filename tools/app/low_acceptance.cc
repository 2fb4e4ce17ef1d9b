#include "tools/app/low_acceptance.h"

#include <fmt/format.h>

#include "harness/checks/source_lines.h"
#include "harness/files/case_file.h"
#include "harness/files/text_file.h"
#include "harness/profiles/load_profile.h"
#include "tools/report/phrases.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

std::filesystem::path SaveUnfinishedCase(const TestSubject& op, const PlatformProfile& chip, Case bound_case,
                                         const std::filesystem::path& folder) {
  bound_case.name = "deepest_rejection";
  bound_case.profile = chip.name;
  CaseFile file{.op = op.Type(), .cases = {std::move(bound_case)}};
  KeepProfile(chip, file);
  const std::filesystem::path path = folder / (SafeFileName("deepest-rejection-" + chip.name) + ".json");
  WriteFileAtomically(path, FormatCaseFile(file));
  return path;
}

std::string DescribeDeepest(const DeepestRejection& deepest, const std::filesystem::path& saved) {
  const std::string line = SourceLines().LineAt(deepest.location);
  return fmt::format(
      "\nThe case that got furthest was rejected {} {}{}{}\n  case: {}\nIt is saved in {}: mend it until "
      "`tilecheck run` accepts it, and give it with --cases.",
      deepest.reason.empty() ? "after the comparison at" : "at", ShortPath(deepest.location),
      deepest.reason.empty() ? "" : ": " + OneLine(deepest.reason), line.empty() ? "" : "\n  | " + line,
      ToString(deepest.test_case), ShortPath(saved));
}

}  // namespace

void AdviseIfLittleWasAccepted(const TestSubject& op, const PlatformProfile& chip,
                               const std::optional<DeepestRejection>& deepest, const std::filesystem::path& folder,
                               SearchFigures& figures, OperatorResult& result) {
  constexpr double kLowAcceptedPercent = 5;
  const FuzzCounts& counts = figures.fuzzing.counts;
  if (Percent(counts.accepted, counts.executions) >= kLowAcceptedPercent || figures.fuzzing.rejections.empty()) return;
  const char* remedy = counts.unsupported != 0 ? "give the SDK's sources with --with, if they hold the missing API"
                       : counts.accepted != 0
                           ? "fuzz for longer, or give accepted cases of more kinds with --cases"
                           : "give one accepted case with --cases (`tilecheck gtest --record` takes them from existing "
                             "tests), and its \"compile_info\" if TilingParse needs one";
  std::string note = fmt::format(
      "only {} of {} cases were accepted on {}, so little was tested. Most ended with \"{}\". To get further, {}.",
      counts.accepted, counts.executions, figures.profile, ShortReason(figures.fuzzing.rejections[0].reason), remedy);
  if (deepest) {
    figures.deepest_rejection = deepest;
    figures.deepest_rejection_file = SaveUnfinishedCase(op, chip, deepest->test_case, folder);
    note += DescribeDeepest(*deepest, figures.deepest_rejection_file);
  }
  result.Note(note);
}

}  // namespace tilecheck

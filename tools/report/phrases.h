// The sentences that several reports share, so that they say the same.
#pragma once

#include <string>
#include <vector>

#include "tools/report/run_report.h"

namespace tilecheck {

/// How a campaign's target fared. The order is that of its reports.
enum class TargetStatus : uint8_t { kNewFindings, kKnownFindings, kIncomplete, kClean };

/// A target that could not be tested is incomplete, whatever findings earlier runs have left it.
TargetStatus StatusAsTarget(const OperatorResult& result);
std::string ToString(TargetStatus status);

/// What was run, in a few words: "3 of 4 cases passed", or "900 cases, 310 accepted, 78 of 80 lines, 4 tiling keys".
std::string WhatRan(const OperatorResult& result);

/// What a test's golden or its property has to say; empty if nothing.
std::string TestDetails(const GateTest& test);

/// A failure that is no finding: a plan that differs from its golden, a missing golden, or a property that gave up.
struct Mismatch {
  std::string file;
  std::string message;
};

std::vector<Mismatch> MismatchesOf(const OperatorResult& result);

/// Why the operator, or some of its cases, could not be judged; empty if all could.
std::string ErrorsOf(const OperatorResult& result);

/// Its notes, without those that the list of what was not tested repeats.
std::vector<std::string> NotesToPrint(const OperatorResult& result);

/// "chip Ascend310P3 of Tile".
std::string NameOf(const Untested& untested);

/// What was not tested for one reason.
struct UntestedGroup {
  std::string reason;
  bool required;
  std::vector<std::string> names;
};

/// The required ones first.
std::vector<UntestedGroup> GroupUntested(const std::vector<Untested>& not_tested);

/// Those that no report of a kernel's state shows.
std::vector<Untested> WithoutKernelGaps(std::vector<Untested> not_tested);

enum class ListLength : uint8_t { kWhole, kShort };

/// The names with commas between them. A short list has the first few, and says how many more there are.
std::string JoinNames(std::vector<std::string> names, ListLength length);

/// A rejection's reason on one short line.
std::string ShortReason(const std::string& reason);

/// The text on one line, cut short if it is long.
std::string OneLine(std::string_view text);

/// From 0 to 100; 0 if `whole` is 0.
double Percent(uint64_t part, uint64_t whole);

}  // namespace tilecheck

// The results of `tilecheck gtest` as text, JSON and JUnit XML.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/runners/gtest/recorded_cases.h"

namespace tilecheck {

struct OperatorReport {
  OperatorTests tests{};
  std::vector<Recording> recordings{};  ///< Each with the path that it was saved to.
};

struct TestTotals {
  size_t operators = 0;
  size_t built = 0;  ///< Operators whose every test file ran.
  size_t tests = 0;
  size_t passed = 0;
  size_t failed = 0;
  size_t skipped = 0;
};

TestTotals Total(const std::vector<OperatorReport>& reports);

std::string FormatOperatorReport(const OperatorReport& report);
/// The totals, then the failures grouped by cause, the commonest first.
std::string FormatTestSummary(const std::vector<OperatorReport>& reports);
std::string FormatTestJson(const std::vector<OperatorReport>& reports);
std::string FormatTestJunit(const std::vector<OperatorReport>& reports);

}  // namespace tilecheck

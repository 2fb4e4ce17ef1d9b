// GoogleTest adapters of the library. It is all inline, so it works with the GoogleTest that the user's project has.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <memory>

#include "tilecheck/operator.h"

namespace tilecheck {

inline void PrintTo(const Outcome& outcome, std::ostream* out) { *out << ToString(outcome); }

MATCHER(IsAccepted, "") { return arg.status == Status::kAccepted; }
MATCHER(IsRejected, "") { return arg.status == Status::kRejected; }
/// Rejected, with a logged error that contains the text.
MATCHER_P(IsRejectedFor, text, "") {
  return arg.status == Status::kRejected && arg.Reason().find(text) != std::string::npos;
}
/// A plan under which the kernel should have run, and could not, does not match.
MATCHER(HasNoGatingFinding, "") {
  return !(arg.kernel && arg.kernel->status == KernelStatus::kFailed) &&
         std::none_of(arg.findings.begin(), arg.findings.end(), std::mem_fn(&Finding::Gates));
}

namespace internal {

// A matcher of one output of an accepted plan.
template <class T, class Read>
testing::Matcher<const Outcome&> OutputMatcher(const std::string& name, Read read, const testing::Matcher<T>& matcher) {
  return testing::AllOf(IsAccepted(), testing::ResultOf(name, read, matcher));
}

class GoldenTest : public testing::Test {
 public:
  explicit GoldenTest(std::function<std::string()> check) : check_(std::move(check)) {}
  void TestBody() override {
    if (const std::string problem = check_(); !problem.empty()) FAIL() << problem;
  }

 private:
  std::function<std::string()> check_;
};

}  // namespace internal

/// Each takes a value or a matcher, and requires that the case was accepted.
inline testing::Matcher<const Outcome&> HasKey(const testing::Matcher<uint64_t>& key) {
  return internal::OutputMatcher("tiling key", [](const Outcome& outcome) { return outcome.plan.tiling_key; }, key);
}
inline testing::Matcher<const Outcome&> HasBlockDim(const testing::Matcher<uint32_t>& block_dim) {
  return internal::OutputMatcher("block dim", [](const Outcome& outcome) { return outcome.plan.block_dim; }, block_dim);
}
inline testing::Matcher<const Outcome&> HasWorkspaces(const testing::Matcher<std::vector<uint64_t>>& sizes) {
  return internal::OutputMatcher("workspaces", [](const Outcome& outcome) { return outcome.plan.workspaces; }, sizes);
}
inline testing::Matcher<const Outcome&> HasField(const std::string& name, const testing::Matcher<int64_t>& value) {
  return internal::OutputMatcher(
      name, [name](const Outcome& outcome) { return ToInteger(FieldValues(outcome, name)[0]); }, value);
}
inline testing::Matcher<const Outcome&> HasRealField(const std::string& name, const testing::Matcher<double>& value) {
  return internal::OutputMatcher(
      name, [name](const Outcome& outcome) { return ToDouble(FieldValues(outcome, name)[0]); }, value);
}
inline testing::Matcher<const Outcome&> HasArrayField(const std::string& name, const testing::Matcher<Dims>& values) {
  const auto read = [name](const Outcome& outcome) {
    Dims integers;
    for (const Number value : FieldValues(outcome, name)) integers.push_back(ToInteger(value));
    return integers;
  };
  return internal::OutputMatcher(name, read, values);
}

/// `EXPECT_TRUE(MatchesGolden(op, test_case))`. Goldens are recorded by `tilecheck check --update`.
inline testing::AssertionResult MatchesGolden(Operator& op, const Case& test_case) {
  const std::string problem = op.CheckGolden(test_case);
  return problem.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << problem;
}

/// Registers one test in `suite` for each of the operator's cases, or one failing test if they cannot be read.
/// Call it before RUN_ALL_TESTS, as TILECHECK_CASE_TESTS does. Returns true.
inline bool RegisterCaseTests(const char* suite, const std::filesystem::path& folder,
                              const OperatorOptions& options = {}) {
  const auto add = [&](std::string name, const std::function<std::string()>& check) {
    // These would make the name unusable in a filter.
    std::replace_if(name.begin(), name.end(), [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
    testing::RegisterTest(suite, name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [check] { return new internal::GoldenTest(check); });
  };
  try {
    const auto op = std::make_shared<Operator>(folder, options);
    for (const Case& test_case : op->Cases())
      add(test_case.name, [op, test_case] { return op->CheckGolden(test_case); });
  } catch (const std::exception& error) {
    add("ReadCases", [message = std::string(error.what())] { return message; });
  }
  return true;
}

}  // namespace tilecheck

/// At namespace scope: one GoogleTest test per case of the operator in the folder. OperatorOptions may follow.
#define TILECHECK_CASE_TESTS(suite, ...) \
  [[maybe_unused]] static const bool kTilecheckCases##suite = ::tilecheck::RegisterCaseTests(#suite, __VA_ARGS__)

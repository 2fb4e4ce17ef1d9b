#include "harness/contract/expression.h"

#include <fmt/format.h>

#include "harness/contract/test_operator.h"
#include "harness/testing/test_files.h"

namespace tilecheck::contracts {
namespace {

bool ConditionHolds(const std::string& condition) {
  return GatherContract(R"("where": [")" + condition + "\"]").Match(GatherCall("x=float16[2,3]")).IsInside();
}

// The compiler is the reference for precedence and for rounding.
#define EXPECT_AS_IN_C(expression) \
  EXPECT_TRUE(ConditionHolds(fmt::format("({}) == {}", #expression, static_cast<int64_t>(expression)))) << #expression

TEST(ExpressionTest, OperatorsAreThoseOfC) {
  EXPECT_AS_IN_C(2 + 3 * 4 - 10 / 3 % 2);
  EXPECT_AS_IN_C(-7 / 2 * 10 + -7 % 2);
  EXPECT_AS_IN_C(100 - 10 - 1);
  EXPECT_AS_IN_C(1 << 4 >> 1);
  EXPECT_AS_IN_C((0x1F & ~7) | (010 ^ 3));
  EXPECT_AS_IN_C(2 > 3 ? 4 : 5 >= 4 ? !6 : 7);
  EXPECT_TRUE(ConditionHolds("1 || 0 && 0"));
  EXPECT_TRUE(ConditionHolds("1 << 1 + 1 == 4"));
  EXPECT_TRUE(ConditionHolds("min(2, 3) + max(2, 3) + abs(-4) + ceil_div(17, 16) == 11"));
}

TEST(ExpressionTest, WhatCLeavesUndefinedHoldsForNoCall) {
  for (const char* undefined : {"1 / 0", "1 % 0", "9223372036854775807 + 1", "4294967296 * 4294967296", "1 << 64",
                                "(-9223372036854775807 - 1) / -1", "x.shape[2]"}) {
    EXPECT_FALSE(ConditionHolds(fmt::format("{0} == {0}", undefined))) << undefined;
    EXPECT_TRUE(ConditionHolds(fmt::format("1 || {}", undefined))) << undefined;
    EXPECT_TRUE(ConditionHolds(fmt::format("0 ? {} : 1", undefined))) << undefined;
  }
}

TEST(ExpressionTest, BadTextIsRefusedWithItsPlace) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, const char*>>{
           {"T +", "expected a number or a name at the end"},
           {"T = 4", "write == to compare"},
           {"1 <= T <= 8", "comparisons do not chain"},
           {"T H", "expected an operator at \"H\""},
           {"1.5", "expected an integer"},
           {"9223372036854775808", "below 2^63"},
           {"mni(1, 2)", "unknown function"},
           {"'TND", "the quote is not closed"},
           {std::string(33, '(') + "1" + std::string(33, ')'), "nested deeper than the limit of 32"},
           {std::string(40, '-') + "1", "nested deeper than the limit of 32"},
           {std::string(1001, '1'), "the limit is 1000"},
           {"abs(abs(abs(abs(abs(abs(abs(abs(abs(abs(abs(abs(1))))))))))))", "more than the limit of 4000 steps"},
       }) {
    EXPECT_THAT(InputErrorOf([&] { ParseExpression(text); }), testing::HasSubstr(message));
  }
}

// The solver is only right if these two never lose a value.
TEST(IntervalTest, NoOperationLosesAResultOrAnOperand) {
  Random random(1);
  const auto number = [&] {
    const int64_t near =
        random.OneOf<int64_t>({0, 0, 0, 24, 7168, -24, INT64_MAX - 40, INT64_MIN + 40, int64_t{1} << 32});
    return near + random.Between(-20, 20);
  };
  const auto around = [&](int64_t value) {
    return random.Chance(0.3) ? Interval::Of(value) : Hull(Interval::Of(value), Interval::Of(number()));
  };
  for (int i = 0; i < 100000; ++i) {
    const auto operation = static_cast<Operation>(random.Below(static_cast<size_t>(Operation::kOr) + 1));
    const int64_t first = number();
    const int64_t second = number();
    const Interval exact = Apply(operation, Interval::Of(first), Interval::Of(second));
    if (exact.IsEmpty()) continue;
    ASSERT_TRUE(exact.IsSingle());
    Interval left = around(first);
    Interval right = around(second);
    const Interval possible = Apply(operation, left, right);
    ASSERT_TRUE(possible.Contains(exact.low)) << static_cast<int>(operation) << " " << first << " " << second;
    NarrowOperands(operation, Intersect(possible, around(exact.low)), left, right);
    ASSERT_TRUE(left.Contains(first) && right.Contains(second))
        << static_cast<int>(operation) << " " << first << " " << second;
  }
}

std::string RandomExpression(Random& random, int depth) {
  if (depth == 0) return random.OneOf<const char*>({"A", "B", "A", "B", "1", "2", "3", "7"});
  const std::string left = RandomExpression(random, depth - 1);
  const std::string right = RandomExpression(random, static_cast<int>(random.Below(static_cast<size_t>(depth))));
  const char* symbol =
      random.OneOf<const char*>({"+", "-", "*", "/", "%", "<", "<=", "==", "!=", "&&", "||", "&", "? 2 :"});
  return fmt::format("({} {} {})", left, symbol, right);
}

// With both sizes in a shape, matching only evaluates. With neither, it has to search.
TEST(IntegerProblemTest, TheSearchFindsSizesExactlyIfThereAreAny) {
  Random random(2);
  std::vector<Case> calls;
  calls.reserve(36);
  for (int i = 0; i < 36; ++i) calls.push_back(GatherCall(fmt::format("x=float16[{},{}]", i / 6 + 1, i % 6 + 1)));
  int solvable = 0;
  for (int i = 0; i < 300; ++i) {
    const std::string rules =
        fmt::format(R"("sizes": {{"A": {{"max": 6}}, "B": {{"max": 6}}}}, "where": ["{} == {}", "A + B"])",
                    RandomExpression(random, 3), random.Between(0, 4));
    const BoundContract shown = GatherContract(rules + R"(, "inputs": {"x": {"shape": ["A", "B"]}})");
    const bool has_solution =
        std::ranges::any_of(calls, [&](const Case& call) { return shown.Match(call).IsInside(); });
    solvable += has_solution ? 1 : 0;
    ASSERT_EQ(GatherContract(rules).Match(calls[0]).place,
              has_solution ? ContractMatch::Place::kInside : ContractMatch::Place::kOutside)
        << rules;
  }
  EXPECT_GT(solvable, 50);
  EXPECT_LT(solvable, 250);
}

}  // namespace
}  // namespace tilecheck::contracts

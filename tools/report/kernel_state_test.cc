#include "tools/report/kernel_state.h"

#include <gmock/gmock.h>

#include "tools/report/kernel_summary.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

OperatorResult WithKernel(const KernelTally& tally, KernelScope scope = {}) {
  scope.by_chip.emplace("A", tally);
  return {.op = "Op", .tests = {{.profile = "A"}}, .kernel = tally, .kernel_scope = scope};
}

std::string Printed(OperatorResult result) {
  ListKernelGaps({}, result);
  return FormatKernelState(result);
}

TEST(KernelState, IsCheckedOnlyIfNothingIsMissing) {
  const KernelTally tally{.ran = 5, .exact_keys = {1}};
  EXPECT_EQ(Printed(WithKernel(tally, {.keys = {1}, .dtypes = {"x=int8"}, .dtypes_reached = {"x=int8"}})),
            "Op: kernel checked: 5 plans ran exactly\n");
  OperatorResult result = WithKernel(tally, {.keys = {1, 2}, .dtypes = {"x=int8"}});
  result.LeaveUntested({Untested::What::kChip, "B", "no case is for it"});
  EXPECT_EQ(Printed(result),
            "Op: kernel partly checked: 5 plans ran exactly\n"
            "  missing: key 2, dtypes x=int8: no such plan was run through the kernel. Add a case for each, or give "
            "--fuzz-runs\n"
            "  missing: chip B: no plan for it ran exactly. Add a case for it, or fuzz it\n");
  EXPECT_THAT(Printed(WithKernel(tally, {.key_count = 4})), HasSubstr("missing: 3 of 4 keys"));
}

TEST(KernelState, AKernelThatRanOnlyInexactlyIsNotChecked) {
  EXPECT_EQ(Printed(WithKernel({.inexact = 9, .inexact_keys = {{1, "a float steers it"}}})),
            "Op: kernel not checked: 0 plans ran exactly, and 9 inexactly\n"
            "  NOT TESTED: key 1: no plan of this key ran exactly: a float steers it\n");
}

TEST(KernelState, EveryInexactCaseIsAGapAndASearchsPlansAreFromHalfOn) {
  const KernelTally few{.ran = 9, .inexact = 1, .first_inexact = "it is long", .exact_keys = {1}};
  EXPECT_THAT(Printed(WithKernel(few)), StartsWith("Op: kernel checked: 9 plans ran exactly, and 1 inexactly"));
  EXPECT_THAT(Printed(WithKernel(few, {.inexact_cases = {{"huge", 1, "it is long"}}})),
              HasSubstr("missing: case \"huge\": its run was inexact: it is long"));
  EXPECT_THAT(Printed(WithKernel({.ran = 9, .inexact = 9, .exact_keys = {1}})), HasSubstr("missing: 9 inexact plans"));
}

TEST(KernelState, AKernelThatIsNotRunHasOneReason) {
  EXPECT_EQ(
      Printed(WithKernel({.skipped = 1, .skip_reasons = {"it is mixed"}, .pairs_left = {"key 2"}}, {.keys = {2}})),
      "Op: kernel not checked\n  the kernel was skipped: it is mixed\n");
  EXPECT_EQ(Printed(WithKernel({.left_out = "--no-kernel is given"}, {.keys = {2}})),
            "Op: kernel not checked\n  the kernel was not run: --no-kernel is given\n");
}

TEST(KernelState, AnExactPlanOnOneChipDoesNotCheckAnother) {
  const KernelTally on_b{.inexact = 1, .inexact_keys = {{1, "it loops"}}};
  OperatorResult result = WithKernel({.ran = 5, .exact_keys = {1}}, {.by_chip = {{"B", on_b}}});
  result.searches.push_back({.profile = "B"});
  result.kernel.Add(on_b);
  EXPECT_THAT(Printed(result), HasSubstr("missing: chip B: no plan for it ran exactly"));
}

TEST(KernelState, NamesTheChipOnWhichTheKernelWasSkipped) {
  const KernelTally on_a{.ran = 2, .exact_keys = {1}};
  const KernelTally on_b{.skipped = 2, .skip_reasons = {"it is not modelled"}};
  OperatorResult result = WithKernel(on_a, {.by_chip = {{"B", on_b}}});
  result.tests.push_back({.profile = "B"});
  result.kernel.Add(on_b);
  EXPECT_EQ(Printed(result),
            "Op: kernel partly checked: 2 plans ran exactly\n"
            "  missing: chip B: the kernel was skipped: it is not modelled\n");
}

}  // namespace
}  // namespace tilecheck

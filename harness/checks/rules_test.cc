#include "harness/checks/plan_rules.h"
#include "harness/checks/repeat_rules.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

std::string Summary(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings)
    text += (text.empty() ? "" : ", ") + ToString(finding.severity) + " " + ToString(finding.kind);
  return text;
}

std::string Verdict(Plan plan, KernelFacts kernel = {}, InputClass input_class = InputClass::kLegal) {
  Outcome outcome{.status = Status::kAccepted, .plan = std::move(plan), .input_class = input_class};
  PlanRules({.sections = {{"SoCInfo", {{"ai_core_cnt", "8"}}}}}, std::move(kernel)).Apply(outcome);
  return Summary(outcome.findings);
}

TEST(PlanRules, BlockDim) {
  EXPECT_EQ(Verdict({.block_dim = 0}), "error block-dim");
  EXPECT_EQ(Verdict({.block_dim = 0}, {}, InputClass::kEmpty), "warning block-dim");
  EXPECT_EQ(Verdict({.block_dim = 65535}), "");
  EXPECT_EQ(Verdict({.block_dim = 65536}), "error block-dim");
  EXPECT_EQ(Verdict({.block_dim = 8, .schedule_mode = 1}), "");
  EXPECT_EQ(Verdict({.block_dim = 9, .schedule_mode = 1}), "warning block-dim");
}

TEST(PlanRules, Workspaces) {
  const auto with = [](size_t count, uint64_t size) {
    return Verdict({.block_dim = 1, .workspaces = std::vector(count, size)});
  };
  EXPECT_EQ(with(16, INT64_MAX), "");
  EXPECT_EQ(with(1, UINT64_MAX - 511), "warning workspace");
  EXPECT_EQ(with(1, UINT64_MAX - 510), "error workspace");
}

TEST(PlanRules, OtherLaunchSettings) {
  EXPECT_EQ(Verdict({.block_dim = 1, .schedule_mode = 2}), "warning schedule-mode");
  EXPECT_EQ(Verdict({.block_dim = 1, .schedule_mode = 3}), "error schedule-mode");
  EXPECT_EQ(Verdict({.block_dim = 1, .local_memory_bytes = 229376}), "");
  EXPECT_EQ(Verdict({.block_dim = 1, .local_memory_bytes = 229377}), "error local-memory");
  EXPECT_EQ(Verdict({.block_dim = 1, .data = Bytes(3), .data_size = 3}), "");
  EXPECT_EQ(Verdict({.block_dim = 1, .data = Bytes(3), .data_size = 4}), "error data-size");
}

TEST(PlanRules, FollowTheRouteAndTheKindOfKernel) {
  const auto verdict = [](Plan plan, Route route) {
    Outcome outcome{.status = Status::kAccepted, .plan = std::move(plan), .route = route};
    PlanRules({}, {}, {.kernel_lacks_simt = true}).Apply(outcome);
    return Summary(outcome.findings);
  };
  EXPECT_EQ(verdict({.block_dim = 1, .schedule_mode = 2}, Route::kAclnn), "error schedule-mode");
  EXPECT_EQ(verdict({.block_dim = 1, .schedule_mode = 2}, Route::kHandWritten), "error schedule-mode");
  EXPECT_EQ(verdict({.block_dim = 1, .local_memory_bytes = 262144}, Route::kGraph), "");
  EXPECT_EQ(verdict({.block_dim = 1, .local_memory_bytes = 262145}, Route::kGraph), "error local-memory");
}

TEST(PlanRules, OnlySomeKeysOfAKernelMayBeSimt) {
  const auto verdict = [](std::set<uint64_t> keys, Plan plan) {
    Outcome outcome{.status = Status::kAccepted, .plan = std::move(plan)};
    PlanRules({}, {.keys = std::move(keys)}, {}).Apply(outcome);
    return Summary(outcome.findings);
  };
  EXPECT_EQ(verdict({0}, {.block_dim = 1, .local_memory_bytes = 253952}), "error local-memory");
  EXPECT_EQ(verdict({0, 1}, {.block_dim = 1, .local_memory_bytes = 253952}), "warning local-memory");
  EXPECT_EQ(verdict({0, 1}, {.block_dim = 1, .local_memory_bytes = 253952, .simt_block_dim = {32, 1, 1}}),
            "error local-memory");
}

TEST(PlanRules, Kernel) {
  const KernelFacts kernel{.keys = std::set<uint64_t>{0, 7}, .sync_all_location = "k.cpp:3"};
  EXPECT_EQ(Verdict({.tiling_key = 7, .block_dim = 1}, kernel), "");
  EXPECT_EQ(Verdict({.tiling_key = 8, .block_dim = 2, .schedule_mode = 1}, kernel), "error key-not-in-kernel");
  EXPECT_EQ(Verdict({.block_dim = 2}, kernel), "warning sync-all");
}

Outcome Accepted(uint32_t block_dim, uint64_t workspace, Bytes data) {
  return {.status = Status::kAccepted,
          .plan = {.block_dim = block_dim,
                   .workspaces = {workspace},
                   .data = std::move(data),
                   .layout = {{.name = "a", .count = 2, .is_array = true}}}};
}

TEST(RepeatRules, OnlyAChangeOfTheLaunchIsAnError) {
  const Outcome first = Accepted(1, 0, {1, 2, 3});
  EXPECT_EQ(FindUnstableOutput(first, Accepted(1, 0, {1, 2, 9})), std::nullopt);
  EXPECT_EQ(FindUnstableOutput(first, Accepted(1, 0, {1, 9, 3}))->severity, Severity::kWarning);
  EXPECT_EQ(FindUnstableOutput(first, Accepted(2, 0, {1, 2, 3}))->severity, Severity::kError);
}

TEST(RepeatRules, TellsUnwrittenOutputsFromUnusedArrayEntries) {
  const Outcome zeroed = Accepted(1, 0, {0, 0});
  EXPECT_EQ(Summary(FindUnwrittenOutputs(zeroed, Accepted(1, 0, {0, kPoisonByte}))), "");
  EXPECT_EQ(Summary(FindUnwrittenOutputs(zeroed, Accepted(1, 0, {kPoisonByte, kPoisonByte}))), "warning unwritten");
  EXPECT_EQ(Summary(FindUnwrittenOutputs(zeroed, Accepted(1, 0xA5A5A5A5A5A5A5A5, {0, 0}))), "error unwritten");
}

}  // namespace
}  // namespace tilecheck

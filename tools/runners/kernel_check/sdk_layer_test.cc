// The layer under the SDK, tested through a stand-in SDK and a kernel that calls the instructions itself.
#include <gmock/gmock.h>

#include <cstring>

#include "harness/profiles/builtin_profiles.h"
#include "tests/fixtures/instructions/op_kernel/scenarios.h"
#include "tools/runners/kernel_check/kernel_check.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

Outcome RunScenario(const std::string& chip, Scenario scenario, uint32_t value,
                    std::optional<int32_t> first_of_x = {}) {
  static std::map<std::string, KernelCheck> checks;
  const std::filesystem::path fixtures = std::filesystem::path(TILECHECK_SOURCE_DIR) / "tests/fixtures";
  const PlatformProfile profile = *FindBuiltinProfile(chip);
  const KernelSource source{
      .folder = fixtures / "instructions",
      .root = fixtures / "instructions",
      .with = {fixtures / "kernel_sdk"},
      .signature = {.type = "Instructions", .inputs = {{.name = "x"}}, .outputs = {{.name = "y"}}, .has_op_def = true},
      .npu_arch = profile.NpuArch()};
  const Tensor floats{.shape = {256}, .dtype = DataType::kFloat32, .format = Format::kND};
  Case test_case{.inputs = {{"x", {floats}}}};
  if (first_of_x) std::memcpy(test_case.inputs[0].tensors[0].value.emplace(1024).data(), &*first_of_x, sizeof(int32_t));
  Outcome outcome{
      .status = Status::kAccepted, .plan = {.block_dim = 1, .data = Bytes(8)}, .outputs = {{"y", {floats}}}};
  if (scenario == Scenario::kIndexFromKey) outcome.plan.tiling_key = value;
  const uint32_t words[] = {static_cast<uint32_t>(scenario), value};
  std::memcpy(outcome.plan.data.data(), words, sizeof words);
  checks.try_emplace(chip, std::make_shared<KernelBuilder>(source))
      .first->second.Observe(profile, test_case, outcome, {});
  return outcome;
}

struct ScenarioLimit {
  const char* chip;
  Scenario scenario;
  uint32_t right;
  uint32_t wrong;
  FindingKind kind;
  const char* message;
};

TEST(SdkLayer, EachInstructionIsRightUpToItsLimitAndWrongBeyond) {
  using enum FindingKind;
  using enum Scenario;
  const ScenarioLimit limits[] = {
      {"910b", kAllocation, 196608 - 1024, 196608 - 992, kKernelCapacity, "32 more than the 196608"},
      {"950", kAllocation, 253952 - 1024, 253952 - 992, kKernelCapacity, "The buffer is second"},
      {"910b", kQueueBuffers, 1, 2, kKernelDeadlock, "none that is free"},
      {"910b", kIndexFromKey, 1023, 2000, kKernelBounds, "writes bytes 2000 to 2001 of y"},
      {"910b", kOwnTable, 32, 33, kKernelBounds, "writes bytes 0 to 1056 of the UB"},
      {"910b", kEvents, 1, 2, kKernelDeadlock, "waits for an event"},
      {"910b", kMaskedRepeats, 4, 5, kKernelBounds, "writes bytes 0 to 1280 of the UB"},
      {"910b", kCountedElements, 256, 257, kKernelBounds, "writes bytes 0 to 1028 of the UB"},
      {"910b", kCountedRows, 2, 3, kKernelBounds, "writes bytes 0 to 1536 of the UB"},
      {"910b", kPaddedRows, 16, 17, kKernelBounds, "writes bytes 0 to 1088 of the UB"},
      {"950", kRegisterStores, 248, 249, kKernelBounds, ""},
      {"950", kRegisterLoad, 8, 9, kKernelAlignment, "bytes 36 to"},
      {"950", kRegisterArithmetic, 32, 40, kKernelJunk, "bytes 128 to 160 of y"},
      {"910b", kEndlessLoop, 0, 1, kKernelHang, "turns change nothing"},
      {"910b", kEmptyInstructions, 1000, 10'000'000, kKernelHang, "repeats the same instructions"},
      {"950", kOuterLoops, 4, 5, kKernelBounds, "reads bytes 0 to 1216 of x"},
      {"950", kFiveLoops, 16, 17, kKernelBounds, "reads bytes 0 to 1088 of x"},
      {"950", kThreads, 256, 255, kKernelUnwritten, "(elements 255 to 256)"},
  };
  for (const ScenarioLimit& limit : limits) {
    SCOPED_TRACE(static_cast<int>(limit.scenario));
    const Outcome right = RunScenario(limit.chip, limit.scenario, limit.right);
    EXPECT_EQ(right.kernel->status, KernelStatus::kRan) << right.kernel->reason;
    EXPECT_THAT(right.findings, IsEmpty()) << right.findings[0].message;
    const Outcome wrong = RunScenario(limit.chip, limit.scenario, limit.wrong);
    ASSERT_EQ(wrong.findings.size(), 1U);
    EXPECT_EQ(wrong.findings[0].kind, limit.kind);
    EXPECT_EQ(wrong.findings[0].severity, Severity::kError);
    EXPECT_THAT(wrong.findings[0].message, HasSubstr(limit.message));
    EXPECT_THAT(wrong.findings[0].location, HasSubstr("instructions.cpp:"));
  }
}

TEST(SdkLayer, AnAddressFromAnUnknownValueEndsTheCheck) {
  const Outcome outcome = RunScenario("910b", Scenario::kComputedIndex, 5000);
  EXPECT_EQ(outcome.kernel->status, KernelStatus::kInexact);
  EXPECT_THAT(outcome.kernel->reason, HasSubstr("get_rsvd_cnt"));
  EXPECT_THAT(outcome.findings, IsEmpty());
}

TEST(SdkLayer, ABufferMoreThanAPipeHasRoomForIsAFault) {
  EXPECT_THAT(RunScenario("910b", Scenario::kManyBuffers, 8).findings, IsEmpty());
  EXPECT_THAT(RunScenario("910b", Scenario::kManyBuffers, 9).findings.at(0).message,
              HasSubstr("gives 9 as the number of buffers"));
}

TEST(SdkLayer, AFunctionThatDoesNotFitItsHookFailsTheBuild) {
  const Outcome outcome = RunScenario("910b", Scenario::kIndexFromKey, 99);
  EXPECT_EQ(outcome.kernel->status, KernelStatus::kFailed);
  EXPECT_THAT(outcome.kernel->reason, HasSubstr("does not fit the hook"));
}

TEST(SdkLayer, AnInputSteersWithItsValueOrElseAsZero) {
  EXPECT_THAT(RunScenario("910b", Scenario::kIndexFromInput, 0).kernel->reason, HasSubstr("contents of x"));
  EXPECT_THAT(RunScenario("910b", Scenario::kIndexFromInput, 0, 1000).kernel->reason, IsEmpty());
  EXPECT_THAT(RunScenario("910b", Scenario::kIndexFromInput, 0, 1000).findings, IsEmpty());
  const Outcome strays = RunScenario("910b", Scenario::kIndexFromInput, 0, 2000);
  ASSERT_EQ(strays.findings.size(), 1U);
  EXPECT_THAT(strays.findings[0].message, HasSubstr("writes bytes 2000 to 2001 of y"));
}

TEST(SdkLayer, ALoopThatIsTooLongIsStoppedAndTheNextPlanRuns) {
  EXPECT_EQ(RunScenario("910b", Scenario::kLongLoop, 1).kernel->status, KernelStatus::kInexact);
  EXPECT_EQ(RunScenario("910b", Scenario::kLongLoop, 0).kernel->status, KernelStatus::kRan);
}

TEST(SdkLayer, ALoopThatSeldomCallsTheModelIsStoppedToo) {
  EXPECT_EQ(RunScenario("910b", Scenario::kSlowLoop, 10'000'000).kernel->status, KernelStatus::kInexact);
}

}  // namespace
}  // namespace tilecheck

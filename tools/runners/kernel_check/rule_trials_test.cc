#include "tools/runners/kernel_check/rule_trials.h"

#include <gmock/gmock.h>

#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {
namespace {

TEST(RuleTrials, OverTheBuiltInCoreEachFaultyKernelIsFoundAndEachCorrectOneIsClean) {
  for (const char* chip : {"910b", "950"}) {
    const RuleTrials trials = TryKernelRules(*FindBuiltinProfile(chip), {});
    EXPECT_GT(trials.count, 45U) << chip;
    EXPECT_THAT(trials.failures, testing::IsEmpty()) << chip;
  }
}

}  // namespace
}  // namespace tilecheck

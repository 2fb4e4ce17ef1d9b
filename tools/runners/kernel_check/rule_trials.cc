#include "tools/runners/kernel_check/rule_trials.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "tools/build/host/build_cache.h"
#include "tools/runners/kernel_check/kernel_check.h"

namespace tilecheck {
namespace {

struct RuleTrial {
  const char* name;
  FindingKind kind;
  uint64_t only_on;
};

#define TILECHECK_TRIAL(name, kind, only_on) {#name, FindingKind::kind, only_on},
constexpr RuleTrial kVectorTrials[] = {
#include "fakers/device/trials/op_kernel/trial_list.def"
};
constexpr RuleTrial kCubeTrials[] = {
#include "fakers/device/trials/op_kernel/cube_trial_list.def"
};
#undef TILECHECK_TRIAL

Outcome RunRuleTrial(KernelCheck& check, const PlatformProfile& profile, uint32_t number, bool is_faulty) {
  constexpr uint64_t kWorkspaceBytes = 17 << 20;
  const Tensor floats{.shape = {512}, .dtype = DataType::kFloat32, .format = Format::kND};
  const uint32_t choice[] = {number, is_faulty ? 1U : 0U};
  Outcome outcome{.status = Status::kAccepted,
                  .plan = {.block_dim = 2, .workspaces = {kWorkspaceBytes}, .data = Bytes(sizeof choice)},
                  .outputs = {{"y", {floats}}}};
  std::memcpy(outcome.plan.data.data(), choice, sizeof choice);
  check.Observe(profile, {.inputs = {{"x", {floats}}}}, outcome, {});
  return outcome;
}

// `type` names the kernel's file.
void RunTrialsOf(const char* type, std::span<const RuleTrial> list, const PlatformProfile& profile,
                 const std::vector<std::filesystem::path>& with, RuleTrials& trials) {
  const std::filesystem::path folder = InstallationFolder() / "share/tilecheck-kernel/fakers/device/trials";
  KernelCheck check(std::make_shared<KernelBuilder>(KernelSource{
      .folder = folder,
      .root = folder,
      .with = with,
      .signature = {.type = type, .inputs = {{.name = "x"}}, .outputs = {{.name = "y"}}, .has_op_def = true},
      .npu_arch = profile.NpuArch()}));
  for (uint32_t number = 0; number < list.size(); ++number) {
    const RuleTrial& trial = list[number];
    if (trial.only_on != 0 && trial.only_on != profile.NpuArch()) continue;
    ++trials.count;
    const Outcome correct = RunRuleTrial(check, profile, number, false);
    if (correct.kernel->status != KernelStatus::kRan) {
      trials.failures.push_back(
          fmt::format("the correct form of {} did not run: {}", trial.name, correct.kernel->reason));
      // All are one file, so if it does not compile there is no more to learn.
      if (correct.kernel->status != KernelStatus::kInexact) break;
    }
    for (const Finding& finding : correct.findings) {
      trials.failures.push_back(fmt::format("the correct form of {} has a finding: {}", trial.name, finding.message));
    }
    const std::vector<Finding> findings = RunRuleTrial(check, profile, number, true).findings;
    const auto is_expected = [&](const Finding& each) {
      return each.kind == trial.kind && each.severity == Severity::kError;
    };
    if (std::ranges::none_of(findings, is_expected)) {
      trials.failures.push_back(fmt::format("the faulty form of {} gives no {}{}", trial.name, ToString(trial.kind),
                                            findings.empty() ? "" : ", but: " + findings[0].message));
    }
  }
}

}  // namespace

RuleTrials TryKernelRules(const PlatformProfile& profile, const std::vector<std::filesystem::path>& with) {
  RuleTrials trials;
  RunTrialsOf("Trials", kVectorTrials, profile, with, trials);
  if (HasModelledCube(profile.NpuArch())) RunTrialsOf("CubeTrials", kCubeTrials, profile, with, trials);
  return trials;
}

}  // namespace tilecheck

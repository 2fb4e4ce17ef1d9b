#include "tools/report/kernel_tally.h"

#include <fmt/format.h>

namespace tilecheck {

std::string DescribeKernelRuns(const KernelTally& tally) {
  const uint64_t plans = tally.ran + tally.inexact;
  if (plans == 0) return "";
  const std::string text = fmt::format("{} {} run through the kernel", plans, plans == 1 ? "plan was" : "plans were");
  return tally.inexact == 0 ? text
                            : fmt::format("{}, {} of them inexactly ({})", text, tally.inexact, tally.first_inexact);
}

Json KernelTallyToJson(const KernelTally& tally) {
  return {{"ran", tally.ran},
          {"inexact", tally.inexact},
          {"skipped", tally.skipped},
          {"variants_not_built", tally.variants_not_built}};
}

}  // namespace tilecheck

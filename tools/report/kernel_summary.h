// What reports say about the plans that were, and were not, run through an operator's kernel.
#pragma once

#include <string>

#include "harness/files/json.h"
#include "harness/model/kernel_tally.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// Lists what `result.kernel` shows to be untested. A kernel that should have run and did not makes the run incomplete.
/// One that the model does not cover does so only with `--require-kernel`.
void ListKernelGaps(const RunSpec& spec, OperatorResult& result);

/// "12 plans were run through the kernel, 1 of them inexact", with the reason; or "" if none was.
std::string DescribeKernelRuns(const KernelTally& tally);

Json KernelTallyToJson(const KernelTally& tally);
KernelTally KernelTallyFromJson(const JsonNode& node);

}  // namespace tilecheck

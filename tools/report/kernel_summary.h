// The state of an operator's kernel in words and as JSON.
#pragma once

#include <string>

#include "harness/files/json.h"
#include "tools/report/kernel_state.h"

namespace tilecheck {

/// "12 plans ran exactly, and 1 inexactly"; or "" if none ran.
std::string DescribeKernelRuns(const KernelTally& tally);

/// "key 3, key 4", cut short if there are many and the run may pass without them.
std::string NamesOfGap(const KernelGap& gap);

/// For a terminal: the operator's state on one line, and under it a line for each gap.
std::string FormatKernelState(const OperatorResult& result);

size_t CountKernels(const RunReport& report, KernelChecked checked);

/// For a terminal, at the end of a run over many operators: how many have each state, and which were not checked fully.
std::string FormatKernelCounts(const RunReport& report);

/// The keys of KernelTallyToJson, with `state` and `gaps`.
Json KernelStateToJson(const OperatorResult& result);

Json KernelTallyToJson(const KernelTally& tally);
KernelTally KernelTallyFromJson(const JsonNode& node);

}  // namespace tilecheck

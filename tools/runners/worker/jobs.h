// Long-running work that happens inside a worker, next to the operator's code.
#pragma once

#include <string>

#include "harness/model/runner.h"

namespace tilecheck {

/// Answers with an optional<uint64_t>: how many kernels the operator's template key declares.
constexpr const char* kCountKernelsJob = "count-kernels";

/// Runs a job for `Worker::RunJob` and returns its encoded answer. It is called in the worker's main process, which
/// has run no case and must stay so: a job forks, and uses `runner` only in its children.
/// Throws HarnessError for an unknown name.
std::string RunWorkerJob(const std::string& name, const std::string& request, Runner& runner);

}  // namespace tilecheck

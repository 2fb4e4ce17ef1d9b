// The kernel's part in one search of one chip.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "fuzzers/search/kernel/kernel_search.h"
#include "fuzzers/search/target/fuzz_job.h"
#include "tools/app/search_deadline.h"
#include "tools/app/session/test_subject.h"

namespace tilecheck {

/// Calls `fuzz` with the job, and runs the plans that the fuzzer samples through the kernel: on the first of `chips`,
/// which is the search's, and now and then on the others. It only calls `fuzz` if the kernel check is turned off or
/// does not cover the operator.
///
/// The pairs of tiling key and dtypes for which `time_for_builds` does not suffice are kept in the cache, and the next
/// search of the operator starts with them.
KernelHarvest FuzzWithKernel(TestSubject& op, const std::vector<PlatformProfile>& chips, FuzzRequest job,
                             std::chrono::milliseconds time_for_builds, const std::optional<SearchDeadline>& deadline,
                             const std::function<void(const FuzzRequest&)>& fuzz);

}  // namespace tilecheck

// Sums up the work of a kernel's run, for people to read.
#pragma once

#include <string>

#include "harness/model/kernel_run.h"

namespace tilecheck {

/// Of all cores together.
CoreWork TotalWork(const KernelRun& run);

/// "4096 multiply-adds, which is 50% of the 8192 in whole fractals".
std::string DescribeMultiplyWork(const KernelRun& run);

/// For the cores of one kind: "the busiest core (3) moves 4096 bytes, 1.10 times the mean", or "" if they move nothing.
std::string DescribeBusiestCore(const KernelRun& run, bool of_cubes);

}  // namespace tilecheck

#include "harness/model/kernel_work.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck {

CoreWork TotalWork(const KernelRun& run) {
  CoreWork total;
  for (const CoreWork& core : run.cores) {
    total.bytes_read += core.bytes_read;
    total.bytes_written += core.bytes_written;
    total.multiply_adds += core.multiply_adds;
    total.padded_multiply_adds += core.padded_multiply_adds;
  }
  return total;
}

std::string DescribeMultiplyWork(const KernelRun& run) {
  const CoreWork total = TotalWork(run);
  if (total.multiply_adds == 0) return "no multiplication";
  if (total.multiply_adds == total.padded_multiply_adds)
    return fmt::format("{} multiply-adds, with no padding", total.multiply_adds);
  const double share = static_cast<double>(total.multiply_adds) / static_cast<double>(total.padded_multiply_adds);
  return fmt::format("{} multiply-adds, which is {:.1f}% of the {} in whole fractals", total.multiply_adds, 100 * share,
                     total.padded_multiply_adds);
}

std::string DescribeBusiestCore(const KernelRun& run, bool of_cubes) {
  std::vector<uint64_t> moved;
  double total = 0;
  for (const CoreWork& core : run.cores) {
    if (core.is_cube != of_cubes) continue;
    moved.push_back(core.bytes_read + core.bytes_written);
    total += static_cast<double>(moved.back());
  }
  if (total == 0) return "";
  const auto busiest = std::ranges::max_element(moved);
  const char* kind = run.cube_memories.empty() ? "" : of_cubes ? "cube " : "vector ";
  return fmt::format("the busiest {}core ({}) moves {} bytes, {:.2f} times the mean", kind, busiest - moved.begin(),
                     *busiest, static_cast<double>(*busiest) * static_cast<double>(moved.size()) / total);
}

}  // namespace tilecheck

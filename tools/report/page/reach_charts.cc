#include "tools/report/page/reach_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "tools/report/page/chart.h"

namespace tilecheck {
namespace {

constexpr size_t kMostKeyLabels = 10;
constexpr size_t kMostCoverageMarks = 200;

double Log2(uint64_t value) { return std::log2(static_cast<double>(std::max<uint64_t>(value, 1))); }

Axis SizeAxis(const std::vector<PlanPoint>& plans) {
  constexpr const char* kLabels[] = {"1 B", "1 KiB", "1 MiB", "1 GiB", "1 TiB", "1 PiB", "1 EiB", "1 ZiB"};
  const double most = Log2(std::ranges::max(plans, {}, &PlanPoint::input_bytes).input_bytes);
  Axis axis{"size of the inputs, bytes"};
  for (int i = 0; i < 2 || (i - 1) * 10 < most; ++i) axis.ticks.push_back({i * 10.0, kLabels[i]});
  return axis;
}

// A block dim may legally be far above the core count.
Axis BlockDimAxis(double most) {
  Axis axis{"cores used (block dim)"};
  const int step = std::max(static_cast<int>(std::ceil(most / 7)), 1);
  for (int power = 0; power <= step || power - step < most; power += step)
    axis.ticks.push_back({static_cast<double>(power), std::to_string(uint64_t{1} << power)});
  return axis;
}

}  // namespace

std::string CoverageChart(const std::vector<const SearchFigures*>& targets) {
  // Targets run side by side, so their slices are laid out in turns within each run.
  std::map<std::tuple<uint64_t, size_t, size_t>, const Progress*> slices;
  double lines = 0;
  for (size_t target = 0; target < targets.size(); ++target) {
    std::map<uint64_t, size_t> turns;
    uint64_t most = 0;
    for (const Progress& slice : targets[target]->history) {
      slices[{slice.run, turns[slice.run]++, target}] = &slice;
      most = std::max(most, slice.covered_lines);
    }
    lines += static_cast<double>(std::max(most, targets[target]->reach.TotalLines()));
  }
  if (lines == 0) return "";
  Chart chart{.y = LinearAxis("lines covered, %", 100), .marks = {{}}, .joined = true};
  std::vector<double> covered(targets.size());
  double sum = 0;
  double seconds = 0;
  size_t left = slices.size();
  for (const auto& [order, slice] : slices) {
    const auto now = static_cast<double>(slice->covered_lines);
    sum += now - std::exchange(covered[std::get<2>(order)], now);
    seconds += slice->seconds;
    if (--left % (slices.size() / kMostCoverageMarks + 1) != 0) continue;
    chart.marks.push_back({seconds, 100 * sum / lines, slice->run - 1});
    chart.legend[slice->run - 1] = fmt::format("run {}", slice->run);
  }
  chart.x = LinearAxis("time spent fuzzing, seconds", seconds);
  return DrawChart(chart);
}

std::string PlanCharts(const std::vector<PlanPoint>& plans) {
  if (plans.empty()) return "";
  // Keys are labels, not amounts, so they are spaced evenly.
  std::map<uint64_t, size_t> rows;
  for (const PlanPoint& plan : plans) rows[plan.tiling_key] = 0;
  Chart keys{.x = SizeAxis(plans), .y = {"tiling key", {{-0.5, ""}}}};
  size_t next = 0;
  for (auto& [key, row] : rows) {
    row = next++;
    if (row % (rows.size() / kMostKeyLabels + 1) == 0)
      keys.y.ticks.push_back({static_cast<double>(row), std::to_string(key)});
  }
  keys.y.ticks.push_back({static_cast<double>(rows.size()) - 0.5, ""});
  Chart cores{.x = keys.x, .y = BlockDimAxis(Log2(std::ranges::max(plans, {}, &PlanPoint::block_dim).block_dim))};
  for (const PlanPoint& plan : plans) {
    const size_t row = rows[plan.tiling_key];
    keys.legend[row] = cores.legend[row] = fmt::format("key {}", plan.tiling_key);
    keys.marks.push_back({Log2(plan.input_bytes), static_cast<double>(row), row});
    cores.marks.push_back({Log2(plan.input_bytes), Log2(plan.block_dim), row});
  }
  return DrawChart(keys) + DrawChart(cores);
}

}  // namespace tilecheck

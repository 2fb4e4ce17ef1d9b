// Scatter and line charts as SVG.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace tilecheck {

struct Tick {
  double value = 0;
  std::string label{};
};

/// Runs from its first tick to its last, so it needs two.
struct Axis {
  std::string title{};
  std::vector<Tick> ticks{};
};

struct Mark {
  double x = 0;
  double y = 0;
  size_t colour = 0;  ///< Any number; marks with the same one look the same.
};

struct Chart {
  Axis x{};
  Axis y{};
  std::vector<Mark> marks{};
  bool joined = false;                     ///< A line through the marks, in their order.
  std::map<size_t, std::string> legend{};  ///< What each colour stands for.
};

/// From 0 to at least `most`, in round whole steps.
Axis LinearAxis(std::string title, double most);

/// A `figure` element. It escapes all text.
std::string DrawChart(const Chart& chart);

}  // namespace tilecheck

// The pieces of a self-contained page: escaped text and SVG charts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

/// Safe between tags and in a quoted attribute.
std::string EscapeHtml(std::string_view text);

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
  std::string tooltip{};
};

struct Chart {
  Axis x{};
  Axis y{};
  std::vector<Mark> marks{};
  bool joined = false;  ///< A line through the marks, in their order.
  int width = 540;
};

/// From 0 to at least `most`, in round whole steps.
Axis LinearAxis(std::string title, double most);

/// An `svg` element. It escapes all text.
std::string DrawChart(const Chart& chart);

}  // namespace tilecheck

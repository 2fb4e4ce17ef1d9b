#include "tools/report/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tilecheck {
namespace {

constexpr const char* kColours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                    "#d55e00", "#56b4e9", "#8c6d31", "#7f7f7f"};
constexpr double kHeight = 240;
constexpr double kTop = 30;
constexpr double kBottom = kHeight - 42;
constexpr double kCharacterWidth = 6.6;

double Scale(const Axis& axis, double value, double from, double to) {
  const double low = axis.ticks.front().value;
  return from + (value - low) / (axis.ticks.back().value - low) * (to - from);
}

}  // namespace

std::string EscapeHtml(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

Axis LinearAxis(std::string title, double most) {
  double step = std::pow(10, std::floor(std::log10(std::max(most / 5, 1.0))));
  for (const double factor : {2.0, 2.5, 2.0}) step *= most / step > 6 ? factor : 1;
  Axis axis{std::move(title)};
  for (int i = 0; i < 2 || (i - 1) * step < most; ++i)
    axis.ticks.push_back({i * step, fmt::format("{:.0f}", i * step)});
  return axis;
}

std::string DrawChart(const Chart& chart) {
  size_t longest = 3;
  for (const Tick& tick : chart.y.ticks) longest = std::max(longest, tick.label.size());
  const double left = 14 + kCharacterWidth * static_cast<double>(longest);
  const double right = chart.width - 20;
  const auto x = [&](double value) { return Scale(chart.x, value, left, right); };
  const auto y = [&](double value) { return Scale(chart.y, value, kBottom, kTop); };
  std::string svg = fmt::format(
      R"svg(<svg viewBox="0 0 {0} {1}" width="{0}" role="img" aria-label="{2} against {3}">)svg"
      R"(<text x="4" y="14" class="axis">{2}</text><text x="{4:.0f}" y="{5}" class="axis" text-anchor="middle">{3}</text>)",
      chart.width, kHeight, EscapeHtml(chart.y.title), EscapeHtml(chart.x.title), (left + right) / 2, kHeight - 6);
  for (const Tick& tick : chart.y.ticks) {
    svg += fmt::format(R"(<path d="M{:.0f} {:.0f}H{}"/><text x="{:.0f}" y="{:.0f}" text-anchor="end">{}</text>)", left,
                       y(tick.value), right, left - 8, y(tick.value) + 4, EscapeHtml(tick.label));
  }
  for (const Tick& tick : chart.x.ticks) {
    svg += fmt::format(R"(<text x="{:.0f}" y="{}" text-anchor="middle">{}</text>)", x(tick.value), kBottom + 18,
                       EscapeHtml(tick.label));
  }
  if (chart.joined) {
    svg += R"(<polyline points=")";
    for (const Mark& mark : chart.marks) svg += fmt::format("{:.1f},{:.1f} ", x(mark.x), y(mark.y));
    svg += R"("/>)";
  }
  for (const Mark& mark : chart.marks) {
    svg += fmt::format(R"(<circle cx="{:.0f}" cy="{:.0f}" r="3" fill="{}"><title>{}</title></circle>)", x(mark.x),
                       y(mark.y), kColours[mark.colour % std::size(kColours)], EscapeHtml(mark.tooltip));
  }
  return svg + "</svg>\n";
}

}  // namespace tilecheck

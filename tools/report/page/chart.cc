#include "tools/report/page/chart.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/report/page/markup.h"

namespace tilecheck {
namespace {

constexpr const char* kColours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                    "#d55e00", "#56b4e9", "#8c6d31", "#7f7f7f"};
constexpr int kWidth = 520;
constexpr double kHeight = 240;
constexpr double kTop = 30;
constexpr double kBottom = kHeight - 42;
constexpr double kCharacterWidth = 6.6;

double Scale(const Axis& axis, double value, double from, double to) {
  const double low = axis.ticks.front().value;
  return from + (value - low) / (axis.ticks.back().value - low) * (to - from);
}

// There are few colours, so one may stand for several things.
std::string LegendOf(const Chart& chart) {
  constexpr size_t kMostLabels = 3;
  std::map<size_t, std::vector<std::string>> labels;
  for (const auto& [colour, label] : chart.legend) labels[colour % std::size(kColours)].push_back(label);
  std::string html = "<figcaption>";
  for (auto& [colour, names] : labels) {
    if (names.size() > kMostLabels) {
      names.resize(kMostLabels);
      names.emplace_back("and others");
    }
    html += Html(R"(<span><i style="background:{}"></i>{}</span> )", kColours[colour],
                 fmt::format("{}", fmt::join(names, ", ")));
  }
  return html + "</figcaption>";
}

}  // namespace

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
  const double right = kWidth - 20;
  const auto x = [&](double value) { return Scale(chart.x, value, left, right); };
  const auto y = [&](double value) { return Scale(chart.y, value, kBottom, kTop); };
  std::string svg = fmt::format(
      R"svg(<figure><svg viewBox="0 0 {0} {1}" role="img" aria-label="{2} against {3}">)svg"
      R"(<text x="4" y="14" class="axis">{2}</text><text x="{4:.0f}" y="{5}" class="axis" text-anchor="middle">{3}</text>)",
      kWidth, kHeight, EscapeHtml(chart.y.title), EscapeHtml(chart.x.title), (left + right) / 2, kHeight - 6);
  for (const Tick& tick : chart.y.ticks) {
    svg += fmt::format(
        R"(<path class="grid" d="M{:.0f} {:.0f}H{}"/><text x="{:.0f}" y="{:.0f}" text-anchor="end">{}</text>)", left,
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
  // All the dots of one colour are one path of lines with no length, which keeps a large page small.
  std::map<size_t, std::set<std::string>> dots;
  for (const Mark& mark : chart.marks)
    dots[mark.colour % std::size(kColours)].insert(fmt::format("M{:.0f} {:.0f}h0", x(mark.x), y(mark.y)));
  for (const auto& [colour, places] : dots)
    svg += fmt::format(R"(<path class="dots" stroke="{}" d="{}"/>)", kColours[colour], fmt::join(places, ""));
  return svg + "</svg>" + LegendOf(chart) + "</figure>\n";
}

}  // namespace tilecheck

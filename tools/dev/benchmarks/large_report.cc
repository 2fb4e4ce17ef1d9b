// How long a browser takes to show the report of a whole repository, against that of one operator.
#include <fmt/format.h>
#include <unistd.h>

#include "tools/app/fuzz.h"
#include "tools/dev/benchmarks/comparison.h"
#include "tools/dev/benchmarks/measured_command.h"
#include "tools/report/page/page.h"

namespace tilecheck {
namespace {

// Copies of the report's operator under other names. As in a real repository, about every second one has findings.
RunReport WithOperators(RunReport report, int count) {
  const OperatorResult original = report.operators.at(0);
  report.operators.clear();
  for (int number = 0; number < count; ++number) {
    OperatorResult& copy = report.operators.emplace_back(original);
    copy.title = copy.op = fmt::format("{}{}", original.op, number);
    if (number % 2 != 0) copy.findings.clear();
    for (TrackedFinding& tracked : copy.findings) tracked.identity.op = copy.op;
  }
  return report;
}

// From the browser's start to its first picture of the loaded page.
double SecondsToShow(const std::filesystem::path& page) {
  Command browser{{"chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                   "--disable-background-networking", "--disable-component-update", "--disable-sync",
                   "--user-data-dir=" + page.string() + ".profile", "--screenshot=" + page.string() + ".png",
                   "file://" + page.string()}};
  if (geteuid() == 0) browser.arguments.emplace_back("--no-sandbox");
  return MeasureCommand(browser).seconds;
}

void LargeReport(benchmark::State& state) {
  constexpr int kOperators = 1300;
  const ScratchFolder scratch;
  const std::filesystem::path folder =
      benchmark_options.folder.empty() ? InProject("docs/examples/add_custom") : benchmark_options.folder;
  Backend backend([](const std::string&) {});
  const RunReport report = Fuzz({.spec = {.folder = folder, .with = benchmark_options.with, .seed = 1},
                                 .out = scratch.Path(),
                                 .budget = {.runs = 20'000},
                                 .coverage = true},
                                backend);
  const auto small = scratch.Write("small.html", FormatHtml(report, scratch.Path()));
  const auto large = scratch.Write("large.html", FormatHtml(WithOperators(report, kOperators), scratch.Path()));
  state.counters["mib"] = static_cast<double>(std::filesystem::file_size(large)) / (1 << 20);
  SecondsToShow(small);  // Reads the browser from the disk.
  for ([[maybe_unused]] auto iteration : state)
    ReportRatio(state, "seconds", SecondsToShow(large), SecondsToShow(small));
}
BENCHMARK(LargeReport)->Iterations(1);

}  // namespace
}  // namespace tilecheck

// tilecheck gtest
#include <fmt/format.h>

#include "harness/files/text_file.h"
#include "tools/app/existing_tests.h"
#include "tools/cli/command.h"

namespace tilecheck {
namespace {

struct GtestOptions {
  ExistingTestsRequest request;
  std::string junit;
  CommonOptions common;
};

RunStatus Run(GtestOptions options) {
  options.request.spec = options.common.spec;
  const std::vector<OperatorReport> reports =
      RunExistingTests(options.request, LocalBackend(), [&](const OperatorReport& report) {
        if (!options.common.json) fmt::print("{}", FormatOperatorReport(report));
        std::fflush(stdout);
      });
  if (!options.junit.empty()) WriteFileAtomically(options.junit, FormatTestJunit(reports));
  fmt::print("{}", options.common.json ? FormatTestJson(reports) : FormatTestSummary(reports));
  return StatusOf(reports);
}

const SubcommandRegistration kGtest([] {
  auto options = std::make_shared<GtestOptions>();
  return Subcommand{
      "gtest", "Build and run existing GoogleTest tiling tests, unmodified",
      "  tilecheck gtest ops/math/tile --record tile.json\n  tilecheck gtest ops --with opbase --with asc-devkit "
      "--junit tests.xml",
      options->common.After(
          {{"PATH", "An operator's folder, or a tree that holds many", &options->request.paths, true},
           {"--record", "Save every tiling call as a case, in this file or folder", &options->request.record, false,
            "FILE"},
           {"--junit", "Write the results as JUnit XML", &options->junit, false, "FILE"},
           {"--filter", "Run only the tests that match, as --gtest_filter does", &options->request.filter, false,
            "PATTERN"},
           {"--drop-in", "Use tilecheck's ExecuteTestCase in place of the repository's", &options->request.drop_in},
           {"--coverage", "Count the lines of tiling code that the tests run", &options->request.coverage}}),
      [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck

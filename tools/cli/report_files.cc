#include "tools/cli/report_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/files/text_file.h"
#include "harness/model/error.h"
#include "tools/report/page/page.h"
#include "tools/report/renderers.h"

namespace tilecheck {

std::vector<Option> ReportFiles::After(std::vector<Option> own) {
  own.insert(own.end(), {{"--junit", "Also write the results as JUnit XML", &junit, false, "FILE"},
                         {"--sarif", "Also write the findings as SARIF 2.1.0", &sarif, false, "FILE"},
                         {"--markdown", "Also write a summary in Markdown", &markdown, false, "FILE"},
                         {"--html", "Also write the report as one web page", &html, false, "FILE"}});
  return own;
}

void ReportFiles::Write(const RunReport& report) const {
  std::vector<std::string> errors;
  const auto write = [&](const std::string& file, const auto& format) {
    try {
      if (!file.empty()) WriteFileAtomically(file, format(report));
    } catch (const HarnessError& error) {
      errors.emplace_back(error.what());
    }
  };
  write(junit, FormatReportJunit);
  write(sarif, FormatSarif);
  write(markdown, FormatMarkdown);
  write(html, [&](const RunReport& run) { return FormatHtml(run, std::filesystem::absolute(html).parent_path()); });
  if (!errors.empty()) throw HarnessError(fmt::format("{}", fmt::join(errors, "\n")));
}

void PrintReport(const RunReport& report, bool json) {
  fmt::print("{}", json ? FormatReportJson(report) : FormatReportText(report));
}

}  // namespace tilecheck

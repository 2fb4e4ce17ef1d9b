// The flags that ask for a run's report in a file, and the printing of the report.
#pragma once

#include <string>
#include <vector>

#include "tools/cli/command.h"

namespace tilecheck {

struct ReportFiles {
  std::string junit;
  std::string sarif;
  std::string markdown;
  std::string html;

  /// `own` followed by these flags.
  std::vector<Option> After(std::vector<Option> own);

  /// Writes those that were asked for. If one cannot be written, the others still are, and then it throws.
  void Write(const RunReport& report) const;
};

void PrintReport(const RunReport& report, bool json);

}  // namespace tilecheck

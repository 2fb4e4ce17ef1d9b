// A run's report as one web page that loads nothing else.
#pragma once

#include <filesystem>
#include <string>

#include "tools/report/run_report.h"

namespace tilecheck {

/// `folder` is where the page will be saved. The page names findings' files relative to it, so that its replay commands
/// still work when the folder has been downloaded or moved.
std::string FormatHtml(const RunReport& report, const std::filesystem::path& folder);

}  // namespace tilecheck

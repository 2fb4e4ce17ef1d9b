// The page's list of findings: a card for each group.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/report/finding_groups.h"

namespace tilecheck {

struct PageFolders {
  std::filesystem::path root;  ///< The project's. Sources are named relative to it, and commands are run in it.
  std::filesystem::path page;
};

/// A section for each verdict, and one for the fixed findings.
std::string FindingsSection(const std::vector<FindingGroup>& groups, const PageFolders& folders);

}  // namespace tilecheck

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

/// "new", "known", "fixed", or "advisory" for one that fails no gate.
std::string StandingWord(const TrackedFinding& tracked);

std::string FindingsSection(const std::vector<FindingGroup>& groups, const PageFolders& folders);

}  // namespace tilecheck

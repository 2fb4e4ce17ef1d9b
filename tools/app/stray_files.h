// Case files and goldens that no operator claims. They are what is left when a file is misnamed, or when an operator
// is renamed, moved or no longer recognised, and a gate that passed over them would pass without testing.
#pragma once

#include <vector>

#include "tools/app/session/operator_files.h"
#include "tools/report/run_report.h"

namespace tilecheck {

/// The golden files that a type of this folder has, wherever they may lie. `golden` is the flag's value.
std::vector<std::filesystem::path> GoldenFilesOf(const OperatorFiles& files, const std::string& type,
                                                 const std::filesystem::path& golden);

/// Whether a folder that is no operator's has case files or goldens in the places where an operator keeps them.
bool HoldsCasesOrGoldens(const std::filesystem::path& folder);

/// Case files in the operator's own folders that are not named as its case files are.
std::vector<Untested> StrayCaseFiles(const OperatorFiles& files);

/// Goldens in the operator's own folders that are for a type which it does not have.
std::vector<Untested> StrayGoldens(const OperatorFiles& files, const std::filesystem::path& golden);

/// The files in the folders of cases and goldens that the operators' projects share, and that belong to no operator
/// of those projects. `golden` is the flag's value.
std::vector<Untested> StrayProjectFiles(const std::vector<const OperatorFiles*>& operators,
                                        const std::filesystem::path& golden);

}  // namespace tilecheck

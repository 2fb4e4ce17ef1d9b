// Finds an operator's existing tiling tests, and the chips that each file is meant for.
#pragma once

#include <filesystem>
#include <vector>

#include "tools/build/host/builder.h"

namespace tilecheck {

/// The GoogleTest sources under the operator's `tests` folder that have "tiling" in their path, sorted.
std::vector<std::filesystem::path> FindTestFiles(const std::filesystem::path& operator_folder);

/// `path` if it is an operator's folder, else every one under it that has tiling tests, sorted.
std::vector<std::filesystem::path> FindTestedOperators(const std::filesystem::path& path);

/// The chips to try in turn, one for each architecture. A file in an architecture's folder gets only those of that
/// folder; any other gets all of the operator's.
std::vector<PlatformProfile> ChipsForTestFile(const std::filesystem::path& file, const OperatorFolder& op);

/// Whether a build for this chip takes the file.
bool IsTestFileFor(const std::filesystem::path& file, const OperatorFolder& op, const PlatformProfile& chip);

}  // namespace tilecheck

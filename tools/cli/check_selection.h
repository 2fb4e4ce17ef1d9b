// Which operators of a tree the gate checks.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "tools/cli/gate.h"

namespace tilecheck {

using Folders = std::vector<std::filesystem::path>;

/// Those whose sources, headers, cases, goldens or settings have changed since `revision`. Builds nothing.
Folders ChangedOperators(const Folders& folders, const std::string& revision, const CommonOptions& options,
                         const GateSettings& settings);

/// The share of `shard`, written "2/4". Throws InputError.
Folders ShardOf(const Folders& folders, const std::string& shard);

/// Why each operator that would write over an earlier one's goldens cannot be checked.
std::map<std::filesystem::path, std::string> GoldenClashes(const Folders& folders, const CommonOptions& options,
                                                           const GateSettings& settings);

/// Has the builder read the operators' repositories once, before a process is forked for each operator.
void SurveyRepositories(const Folders& folders, const CommonOptions& options);

}  // namespace tilecheck

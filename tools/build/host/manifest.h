// What the cache remembers of a built program, so that a command with nothing to build need not search or link.
#pragma once

#include <optional>

#include "tools/build/host/builder.h"
#include "tools/build/host/source_tree.h"

namespace tilecheck {

/// `state` stands for the inputs that are known before the build, and `stamps` for those that it came across.
void WriteManifest(const std::filesystem::path& folder, const std::string& state, const Stamps& stamps,
                   const BuiltOperator& built);

/// The last build in `folder`, unless anything that it depends on has changed or is damaged.
std::optional<BuiltOperator> ReadManifest(const std::filesystem::path& folder, const std::string& state);

}  // namespace tilecheck

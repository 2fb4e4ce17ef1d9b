// Tells whether a source tree has changed without listing its folders again, which is most of the work of a command
// that has nothing to build. The paths to look at are kept in the cache's `trees` folder.
#pragma once

#include "tools/build/host/source_tree.h"

namespace tilecheck {

/// The same as `library.Tree(root).fingerprint`. A file system's clock ticks coarsely, so a second change soon after
/// the first may leave a stamp as it is: a tree that has changed within `settling_time` is not remembered.
std::string TreeFingerprint(const std::filesystem::path& root, const std::filesystem::path& cache,
                            SourceLibrary& library, std::chrono::seconds settling_time = std::chrono::seconds(3));

}  // namespace tilecheck

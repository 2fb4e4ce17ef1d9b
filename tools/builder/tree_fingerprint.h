// Tells whether a source tree has changed without listing its folders again, which is most of the work of a command
// that has nothing to build. The paths to look at are kept in the cache's `trees` folder.
#pragma once

#include "tools/builder/source_tree.h"

namespace tilecheck {

/// The same as `library.Tree(root).fingerprint`.
std::string TreeFingerprint(const std::filesystem::path& root, const std::filesystem::path& cache,
                            SourceLibrary& library);

}  // namespace tilecheck

// An operator as it was at a git revision.
#pragma once

#include <filesystem>
#include <string>

namespace tilecheck {

/// Exports the revision of the repository that holds `folder` to the cache, leaving the repository untouched, and
/// returns the same folder there. Throws InputError if there is no such revision, or the folder is not in it.
std::filesystem::path FolderAtRevision(const std::filesystem::path& folder, const std::string& revision);

}  // namespace tilecheck

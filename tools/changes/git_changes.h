// What git says has changed.
#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace tilecheck {

/// The files of the work tree at `top` that differ from the last commit that HEAD shares with `revision`: edited,
/// added, deleted or untracked. A changed submodule is listed as its folder. Throws InputError with the remedy.
std::set<std::filesystem::path> ChangedFiles(const std::filesystem::path& top, const std::string& revision);

/// The top of the work tree that holds `folder`. Throws InputError if there is none.
std::filesystem::path WorkTreeOf(const std::filesystem::path& folder);

}  // namespace tilecheck

// What git says has changed.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace tilecheck {

/// Changed files, which need not exist any more. A C++ file that was there before comes with the text that it had.
using Changes = std::map<std::filesystem::path, std::string>;

/// The files of the work tree at `top` that differ from the last commit that HEAD shares with `revision`: edited,
/// added, deleted or untracked. A changed submodule is listed as its folder. Throws InputError with the remedy.
Changes ChangedFiles(const std::filesystem::path& top, const std::string& revision);

/// The top of the work tree that holds `folder`. Throws InputError if there is none.
std::filesystem::path WorkTreeOf(const std::filesystem::path& folder);

}  // namespace tilecheck

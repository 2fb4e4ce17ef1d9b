// What the user's compiler flags say about files.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/build/host/source_tree.h"

namespace tilecheck {

/// The folders of -I, -isystem, -iquote and -idirafter, as absolute paths.
Paths IncludeFolders(const std::vector<std::string>& flags);

/// The folders of -L.
Paths LibraryFolders(const std::vector<std::string>& flags);

/// The files of -include and -imacros, as they are written.
std::vector<std::string> ForcedIncludes(const std::vector<std::string>& flags);

/// The `NAME` or `NAME=VALUE` of each -D.
std::vector<std::string> Definitions(const std::vector<std::string>& flags);

/// As Definitions, without those that a later -U takes back.
std::vector<std::string> StandingDefinitions(const std::vector<std::string>& flags);

/// The name of each macro that a -D or a -U speaks of.
std::set<std::string> NamedMacros(const std::vector<std::string>& flags);

/// The flags with their relative folders and files made absolute. Such a path starts at `home`; one that does not
/// exist there is left as it is, and so starts at the working directory.
std::vector<std::string> AnchorFlags(std::vector<std::string> flags, const std::filesystem::path& home);

}  // namespace tilecheck

// The chips that tilecheck knows by name, and the invented platform of the ops-math test executor.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/model/platform_profile.h"

namespace tilecheck {

/// Real chips, from builtin_profiles.json. The first of each family stands for the family.
const std::vector<PlatformProfile>& BuiltinChips();

/// The invented platform for a family such as "ascend950", named "compat-ascend950".
PlatformProfile CompatProfile(const std::string& family);

/// Real chips, then the compatibility profile of each family.
std::vector<PlatformProfile> AllBuiltinProfiles();

/// The section and the key in the letter case that CANN looks them up in, as far as a built-in chip has them.
std::pair<std::string, std::string> UsualSpelling(const std::string& section, const std::string& key);

/// Finds a chip or a family in any letter case, with or without "Ascend": "910b1", "ascend910b", "compat-950".
std::optional<PlatformProfile> FindBuiltinProfile(const std::string& name);

}  // namespace tilecheck

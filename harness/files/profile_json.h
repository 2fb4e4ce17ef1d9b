// Profiles in tilecheck's own format. docs/profiles.md describes it.
#pragma once

#include "harness/files/json.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

constexpr int64_t kProfileVersion = 1;

/// Reads "core_type" and "figures" on top of `base`.
PlatformProfile ProfileFromJson(const JsonNode& node, const std::string& name, PlatformProfile base = {});

/// A member of the `profiles` of a case or finding file, which holds all its figures.
PlatformProfile StoredProfileFromJson(const JsonNode& node);

Json ProfileToJson(const PlatformProfile& profile);

}  // namespace tilecheck

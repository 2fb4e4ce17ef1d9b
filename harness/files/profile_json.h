// Profiles in tilecheck's own format. docs/profiles.md describes it.
#pragma once

#include "harness/files/json.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

constexpr int64_t kProfileVersion = 1;

/// Reads "core_type" and "figures" on top of `base`.
PlatformProfile ProfileFromJson(const JsonNode& node, const std::string& name, PlatformProfile base = {});
Json ProfileToJson(const PlatformProfile& profile);

}  // namespace tilecheck

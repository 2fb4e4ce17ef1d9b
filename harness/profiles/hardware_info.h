// The `hardware_info` JSON object that compile info and existing tiling tests describe a chip with.
#pragma once

#include "harness/files/json.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

/// `node` is the `hardware_info` object. Keys that are not figures of a chip are ignored.
PlatformProfile ProfileFromHardwareInfo(const JsonNode& node);

}  // namespace tilecheck

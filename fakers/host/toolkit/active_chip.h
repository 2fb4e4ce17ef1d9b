// The chip about which the toolkit's libraries are asked.
#pragma once

#include "harness/model/platform_profile.h"

namespace tilecheck {

/// Ends the call as unsupported if no chip has been chosen.
const PlatformProfile& ChipUnderTest();

}  // namespace tilecheck

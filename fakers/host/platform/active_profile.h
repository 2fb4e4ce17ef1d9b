// Conversions between tilecheck's profiles and CANN's platform classes.
#pragma once

#include "fakers/host/platform/platform_infos.h"
#include "harness/model/platform_profile.h"

namespace tilecheck {

/// What a tiling context carries, with its core count chosen by `profile.core_type`.
fe::PlatFormInfos MakePlatformInfos(const PlatformProfile& profile);
fe::PlatformInfo MakePlatformFigures(const PlatformProfile& profile);

/// Makes this the chip that PlatformInfoManager and PlatformAscendCManager answer for.
void ActivateProfile(const PlatformProfile& profile);

/// The profile, without a name, that gives the same answers as `platform`.
PlatformProfile ProfileOf(fe::PlatFormInfos& platform);

}  // namespace tilecheck

// CANN's platform INI files, found under `platform_config/` in a toolkit.
#pragma once

#include <string>

#include "harness/model/platform_profile.h"

namespace tilecheck {

/// Throws InputError, starting with `source`, that names a broken line or a key with two values.
PlatformProfile ParsePlatformIni(const std::string& text, const std::string& source);

}  // namespace tilecheck

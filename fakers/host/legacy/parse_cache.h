// The process-wide caches of legacy compile infos, one for V3 and one for V4. As in production the key alone decides,
// whatever the op type or the JSON, and the first value stays.
#pragma once

#include <string>

#include "fakers/host/legacy/legacy_registry.h"

namespace tilecheck {

struct CachedCompileInfo {
  LegacyFunctions::CompileInfo info;  ///< Null until a parse has succeeded.
  std::string json;                   ///< What it was parsed from.
};

/// The entry of a key, made on first use. It stays at its address until the caches are reset.
CachedCompileInfo& LegacyParseCache(int version, const std::string& key);

void ResetLegacyParseCaches();

}  // namespace tilecheck

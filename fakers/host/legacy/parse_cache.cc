#include "fakers/host/legacy/parse_cache.h"

namespace tilecheck {
namespace {

using ParseCaches = std::map<int, std::map<std::string, CachedCompileInfo>>;

// Never destroyed, so that no destructor of an operator's runs at exit.
ParseCaches& Caches() {
  static auto* caches = new ParseCaches;
  return *caches;
}

}  // namespace

CachedCompileInfo& LegacyParseCache(int version, const std::string& key) { return Caches()[version][key]; }

void ResetLegacyParseCaches() { Caches().clear(); }

}  // namespace tilecheck

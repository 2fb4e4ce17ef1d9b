// Which entries of the cache are in use, and removing those that were used longest ago.
//
// An entry is a folder two levels down, such as objects/NAME. A run notes when it began, in a file that it keeps locked
// for as long as it lives, and marks each entry with the time before it uses it. So an entry whose mark is older than
// every live run is used by none, and only such an entry is removed. Marking and removing exclude each other.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace tilecheck {

/// Creates the entry if need be, and keeps it until this process has ended. A process that has created one prunes the
/// cache to its cap as it ends.
void UseCacheEntry(const std::filesystem::path& entry);

/// Keeps those entries that still exist and hold one of these files. Files outside the cache are passed over.
void KeepCacheEntriesOf(const std::filesystem::path& cache, const std::vector<std::filesystem::path>& files);

struct CacheShare {
  uint64_t entries = 0;
  uint64_t bytes = 0;
};

/// By kind of entry, such as "objects". Saved findings are not entries, and are never removed.
std::map<std::string, CacheShare> MeasureCache(const std::filesystem::path& cache);

/// $TILECHECK_CACHE_MAX_MIB, or 10 GiB. Throws InputError if the variable is no number.
uint64_t CacheCapInMib();

struct Pruned {
  CacheShare removed{};
  CacheShare left{};  ///< Above the size that was asked for only if running commands use that much.
};

Pruned PruneCache(const std::filesystem::path& cache, uint64_t max_mib);

}  // namespace tilecheck

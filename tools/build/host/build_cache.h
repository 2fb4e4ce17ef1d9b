// The folder in which builds are kept.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "harness/files/folder_lock.h"
#include "harness/isolation/installation.h"

namespace tilecheck {

/// $TILECHECK_CACHE, or `tilecheck` in the user's cache folder. Creates it; throws HarnessError if that fails.
std::filesystem::path CacheFolder();

/// A folder of `cache` that holds these files and is named after them, so that it never changes. Any that is damaged
/// is written again.
std::filesystem::path StoreFiles(const std::filesystem::path& cache, const std::map<std::string, std::string>& files);

/// A copy of share/tilecheck's headers that is named after their contents. Installations with equal headers share
/// it, and so share their objects; one that is being rebuilt cannot disturb a compiler.
/// The headers of properties are in a copy of their own, so that a change to them recompiles no operator.
enum class OwnHeaders : uint8_t { kCann, kCannAndProperties };
std::filesystem::path StoreOwnHeaders(const std::filesystem::path& cache, OwnHeaders which = OwnHeaders::kCann);

}  // namespace tilecheck

// The files in which the cache says what it holds. A full disk, a killed copy or a careless clean-up may damage any
// file of the cache, so each record starts with a hash of the rest, and one that does not match counts as absent.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tools/build/host/source_tree.h"

namespace tilecheck {

void WriteRecord(const std::filesystem::path& path, const std::string& contents);

/// What WriteRecord was given, unless the file is missing or damaged.
std::optional<std::string> ReadRecord(const std::filesystem::path& path);

/// Writes a file of the cache unless it has these contents, whatever else may have taken its place.
void RestoreFile(const std::filesystem::path& path, const std::string& contents);

/// Creates a folder of the cache, in place of any file that is in its way.
void RestoreFolder(const std::filesystem::path& folder);

/// The hash of a file that a tool wrote into the cache; "" if it cannot be read.
std::string ProductHash(const std::filesystem::path& path);

/// Whether every path still has its stamp.
bool AreCurrent(const Stamps& stamps);

}  // namespace tilecheck

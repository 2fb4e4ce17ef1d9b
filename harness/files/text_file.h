// Reading and replacing whole files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace tilecheck {

/// The largest file that tilecheck reads.
constexpr size_t kMaxFileBytes = size_t{512} << 20;

/// The file's bytes. Throws InputError, naming the file, if it cannot be read or is too large.
std::string ReadFile(const std::filesystem::path& path);

/// Creates or replaces the file in one step, making its folder first: a reader, or a run that is killed, sees the old
/// contents or the new. A link and the file's permissions stay; a pipe or a device is written to, not replaced.
/// Throws HarnessError and leaves the old file as it was if the write fails.
void WriteFileAtomically(const std::filesystem::path& path, std::string_view contents);

/// As above, but leaves a file that already has these contents untouched. Returns whether it wrote.
bool WriteFileIfChanged(const std::filesystem::path& path, std::string_view contents);

/// Sixteen hex digits that name `contents`, the same on every machine.
std::string ContentHash(std::string_view contents);

/// `text` with every character that is awkward in a file name replaced.
std::string SafeFileName(std::string_view text);

}  // namespace tilecheck

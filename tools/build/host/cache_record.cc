#include "tools/build/host/cache_record.h"

#include <unistd.h>

#include <algorithm>

#include "harness/files/text_file.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> ReadCachedFile(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_regular_file(path, absent)) return std::nullopt;
  try {
    return ReadFile(path);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

void WriteRecord(const fs::path& path, const std::string& contents) {
  RestoreFile(path, ContentHash(contents) + '\n' + contents);
}

std::optional<std::string> ReadRecord(const fs::path& path) {
  const std::string text = ReadCachedFile(path).value_or("");
  const size_t end = text.find('\n');
  if (end == std::string::npos) return std::nullopt;
  std::string contents = text.substr(end + 1);
  if (ContentHash(contents) != text.substr(0, end)) return std::nullopt;
  return contents;
}

void RestoreFile(const fs::path& path, const std::string& contents) {
  const std::optional<std::string> present = ReadCachedFile(path);
  if (present == contents) return;
  RestoreFolder(path.parent_path());
  std::error_code reported_by_the_write;
  if (!present) fs::remove_all(path, reported_by_the_write);
  WriteFileAtomically(path, contents);
}

void RestoreFolder(const fs::path& folder) {
  std::error_code reported_by_the_next_write;
  if (fs::is_directory(folder, reported_by_the_next_write)) return;
  RestoreFolder(folder.parent_path());
  // Unlike fs::remove, this spares a folder that another process has just made.
  unlink(folder.c_str());
  fs::create_directory(folder, reported_by_the_next_write);
}

std::string ProductHash(const fs::path& path) {
  const std::optional<std::string> contents = ReadCachedFile(path);
  return contents ? ContentHash(*contents) : "";
}

bool AreCurrent(const Stamps& stamps) {
  return std::ranges::all_of(stamps, [](const auto& file) { return FileStamp(file.first.c_str()) == file.second; });
}

}  // namespace tilecheck

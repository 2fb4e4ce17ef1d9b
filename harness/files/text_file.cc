#include "harness/files/text_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "harness/model/error.h"

namespace tilecheck {

namespace fs = std::filesystem;

namespace {

std::error_code WriteInPlace(const fs::path& path, std::string_view contents) {
  std::ofstream stream(path, std::ios::binary);
  stream << contents;
  stream.close();
  return stream ? std::error_code() : std::error_code(errno, std::generic_category());
}

std::error_code ReplaceByDraft(const fs::path& path, fs::file_status old, std::string_view contents) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) return error;
  // Not named by process id, which repeats across the containers and machines that share a folder.
  std::random_device random;
  const fs::path draft = path.parent_path() / fmt::format(".tilecheck-{:08x}{:08x}.tmp", random(), random());
  error = WriteInPlace(draft, contents);
  if (!error && fs::exists(old)) chmod(draft.c_str(), static_cast<mode_t>(old.permissions()));
  if (!error) fs::rename(draft, path, error);
  if (error) unlink(draft.c_str());
  return error;
}

}  // namespace

std::string ReadFile(const fs::path& path) {
  const auto require_within_limit = [&](size_t bytes) {
    if (bytes > kMaxFileBytes)
      throw InputError(fmt::format("{}: larger than the limit of {} MiB", path.string(), kMaxFileBytes >> 20));
  };
  std::error_code not_regular;
  if (const size_t bytes = fs::file_size(path, not_regular); !not_regular) require_within_limit(bytes);
  std::ifstream stream(path, std::ios::binary);
  std::string contents;
  char block[1 << 16];
  while (stream.read(block, sizeof block).gcount() > 0) {
    contents.append(block, static_cast<size_t>(stream.gcount()));
    require_within_limit(contents.size());
  }
  if (!stream.eof()) throw InputError(fmt::format("{}: cannot read: {}", path.string(), std::strerror(errno)));
  return contents;
}

void WriteFileAtomically(const fs::path& path, std::string_view contents) {
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::is_other(old)) {
    error = WriteInPlace(path, contents);
  } else {
    error = ReplaceByDraft(fs::exists(old) && fs::is_symlink(path) ? fs::canonical(path) : path, old, contents);
  }
  if (error) throw HarnessError(fmt::format("{}: cannot write: {}", path.string(), error.message()));
}

bool WriteFileIfChanged(const fs::path& path, std::string_view contents) {
  if (fs::is_regular_file(path) && ReadFile(path) == contents) return false;
  WriteFileAtomically(path, contents);
  return true;
}

std::string ContentHash(std::string_view contents) {
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char byte : contents) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return fmt::format("{:016x}", hash ^ (hash << 32));
}

std::string SafeFileName(std::string_view text) {
  std::string name(text);
  for (char& c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80 && std::isalnum(byte) == 0 && std::strchr("-_.=", c) == nullptr) c = '_';
  }
  return name;
}

}  // namespace tilecheck

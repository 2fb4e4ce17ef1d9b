#include "harness/files/text_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "harness/model/error.h"

namespace tilecheck {

namespace fs = std::filesystem;

std::string ReadFile(const fs::path& path) {
  std::ifstream stream(path, std::ios::binary);
  std::string contents;
  char block[1 << 16];
  while (stream.read(block, sizeof block).gcount() > 0) {
    contents.append(block, static_cast<size_t>(stream.gcount()));
    if (contents.size() > kMaxFileBytes) {
      throw InputError(fmt::format("{}: larger than the limit of {} MiB", path.string(), kMaxFileBytes >> 20));
    }
  }
  if (!stream.eof()) throw InputError(fmt::format("{}: cannot read: {}", path.string(), std::strerror(errno)));
  return contents;
}

void WriteFileAtomically(const fs::path& path, std::string_view contents) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  const fs::path draft = path.parent_path() / fmt::format(".{}.{}.tmp", path.filename().string(), gettid());
  if (!error) {
    std::ofstream stream(draft, std::ios::binary);
    stream << contents;
    stream.close();
    if (!stream) error.assign(errno, std::generic_category());
  }
  if (!error) fs::rename(draft, path, error);
  if (!error) return;
  unlink(draft.c_str());
  throw HarnessError(fmt::format("{}: cannot write: {}", path.string(), error.message()));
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

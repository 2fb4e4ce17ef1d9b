#include "tools/build/host/source_tree.h"

#include <fcntl.h>
#include <fmt/compile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "harness/files/text_file.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

bool EndsWithAny(std::string_view name, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

struct Listing {
  Paths folders;
  Paths build_folders;
  Paths files;
};

Listing List(const fs::path& folder) {
  Listing listing;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string_view path = entry.path().native();
    const std::string_view name = path.substr(path.rfind('/') + 1);
    if (name.starts_with('.')) continue;
    if (entry.is_directory(unreadable)) {
      if (entry.is_symlink(unreadable)) continue;
      (IsBuildFolder(entry.path()) ? listing.build_folders : listing.folders).push_back(entry.path());
    } else if (entry.is_regular_file(unreadable)) {
      listing.files.push_back(entry.path());
    }
  }
  const auto text = [](const fs::path& path) -> const std::string& { return path.native(); };
  std::ranges::sort(listing.folders, {}, text);
  std::ranges::sort(listing.files, {}, text);
  return listing;
}

void Walk(const fs::path& folder, SourceTree& tree, std::string& stamps) {
  tree.watched.emplace_back(folder, FileStamp(folder));
  const Listing listing = List(folder);
  for (const fs::path& file : listing.files) {
    const bool source = IsSourceName(file);
    const bool code = IsCodeName(file);
    if (source) tree.sources.push_back(file);
    if (code) tree.by_name[file.filename()].push_back(file);
    if (!code && !IsCMakeName(file)) continue;
    stamps += file.native();
    stamps += tree.watched.emplace_back(file, FileStamp(file)).second;
  }
  // A build folder is searched again once it has lost its mark.
  for (const fs::path& child : listing.build_folders) tree.watched.emplace_back(child, FileStamp(child));
  for (const fs::path& child : listing.folders) {
    if (!child.native().ends_with("/docs")) Walk(child, tree, stamps);
  }
}

}  // namespace

bool IsSourceName(const fs::path& path) { return EndsWithAny(path.native(), {".cpp", ".cc", ".cxx", ".asc"}); }

bool IsCodeName(const fs::path& path) {
  return IsSourceName(path) || EndsWithAny(path.native(), {".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".def"});
}

bool IsCMakeName(const fs::path& path) { return EndsWithAny(path.native(), {"/CMakeLists.txt", ".cmake"}); }

bool IsBuildFolder(const fs::path& folder) {
  const auto holds = [&](const char* name) { return access((folder.native() + name).c_str(), F_OK) == 0; };
  // After `cmake .`, the sources lie beside CMakeCache.txt.
  return folder.native().ends_with("/CMakeFiles") || holds("/CACHEDIR.TAG") ||
         (holds("/CMakeCache.txt") && !holds("/CMakeLists.txt"));
}

size_t SharedDepth(const fs::path& a, const fs::path& b) {
  return std::distance(a.begin(), std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first);
}

bool IsUnder(const fs::path& path, const fs::path& folder) {
  return std::mismatch(path.begin(), path.end(), folder.begin(), folder.end()).second == folder.end();
}

bool HasComponent(const fs::path& path, std::initializer_list<std::string_view> names) {
  return std::any_of(path.begin(), path.end(),
                     [&](const fs::path& part) { return std::ranges::find(names, part.native()) != names.end(); });
}

fs::path Branch(const fs::path& path, const fs::path& from) {
  fs::path branch;
  for (auto part = std::mismatch(path.begin(), path.end(), from.begin(), from.end()).first; part != path.end();
       ++part) {
    branch /= *part;
  }
  return branch;
}

std::string FileStamp(const char* path) { return FileStampIn(AT_FDCWD, path, path); }

std::string FileStampIn(int folder, const char* name, std::string_view path) {
  struct stat status{};
  if (fstatat(folder, name, &status, 0) != 0) return "";
  // Debian's packages give their files a fixed time, so a cache that is restored after installing them again still
  // serves. Any other file may have been changed with its time put back, so its inode's time counts too.
  for (const std::string_view packaged : {"/usr/bin/", "/usr/include/", "/usr/lib/"}) {
    if (!path.starts_with(packaged)) continue;
    status.st_ino = 0;
    status.st_ctim = {};
  }
  return fmt::format(FMT_COMPILE("{}:{}:{}.{}:{}.{}"), status.st_size, status.st_ino, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

Paths Subfolders(const fs::path& folder) { return List(folder).folders; }

Paths SourcesIn(const fs::path& folder) {
  Paths files = List(folder).files;
  std::erase_if(files, [](const fs::path& file) { return !IsSourceName(file); });
  return files;
}

const SourceTree& SourceLibrary::Tree(const fs::path& root) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, added] = trees_.try_emplace(root);
  if (added) {
    std::string stamps;
    entry->second.root = root;
    Walk(root, entry->second, stamps);
    entry->second.fingerprint = ContentHash(stamps);
  }
  return entry->second;
}

SourceLibrary::Entry& SourceLibrary::Load(const fs::path& path) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = files_.find(path.native()); found != files_.end()) return found->second;
  return files_.emplace(path, Entry{FileStamp(path), ReadFile(path), std::nullopt}).first->second;
}

const SourceFile& SourceLibrary::File(const fs::path& path) {
  Entry& entry = Load(path);
  const std::scoped_lock lock(mutex_);
  return entry.file ? *entry.file : entry.file.emplace(path, entry.text);
}

bool SourceLibrary::Contains(const fs::path& path, std::string_view text) {
  const std::string& contents = Load(path).text;
  return memmem(contents.data(), contents.size(), text.data(), text.size()) != nullptr;
}

const std::string& SourceLibrary::Stamp(const fs::path& path) { return Load(path).stamp; }

}  // namespace tilecheck

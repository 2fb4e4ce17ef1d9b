// The C++ files of repositories and SDK trees, each listed and read once.
#pragma once

#include <chrono>
#include <filesystem>
#include <initializer_list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tools/build/host/source_file.h"

namespace tilecheck {

using Paths = std::vector<std::filesystem::path>;

bool IsSourceName(const std::filesystem::path& path);
/// Whether it is named as a source or a header is.
bool IsCodeName(const std::filesystem::path& path);
bool IsCMakeName(const std::filesystem::path& path);
/// Whether the folder holds what a build or a cache wrote, and no sources of the user's.
bool IsBuildFolder(const std::filesystem::path& folder);
bool IsUnder(const std::filesystem::path& path, const std::filesystem::path& folder);
/// Whether one of the path's components is among `names`.
bool HasComponent(const std::filesystem::path& path, std::initializer_list<std::string_view> names);
/// How many leading components two paths share: the more, the nearer they are.
size_t SharedDepth(const std::filesystem::path& a, const std::filesystem::path& b);
/// The part of `path` below the last folder that it shares with `from`.
std::filesystem::path Branch(const std::filesystem::path& path, const std::filesystem::path& from);
/// Size, times and inode, which change whenever the file does; "" if it is missing.
std::string FileStamp(const char* path);
/// The same for a file in a folder that is open, which spares the system the way there. `name` is the end of `path`.
std::string FileStampIn(int folder, const char* name, std::string_view path);
inline std::string FileStamp(const std::filesystem::path& path) { return FileStamp(path.c_str()); }
/// Paths with their stamps. A path that was looked for in vain has the stamp "".
using Stamps = std::map<std::string, std::string>;
/// The folders in `folder`, sorted, without hidden ones and build trees.
Paths Subfolders(const std::filesystem::path& folder);
/// The sources in `folder` itself, sorted.
Paths SourcesIn(const std::filesystem::path& folder);

struct SourceTree {
  std::filesystem::path root;
  Paths sources;                         ///< Sorted.
  std::map<std::string, Paths> by_name;  ///< Sources and headers, by file name.
  std::string fingerprint;               ///< Changes when any of them, or a CMake file, is added, removed or edited.
  /// Those files and every folder, each with its stamp from before it was read.
  std::vector<std::pair<std::string, std::string>> watched;
  std::chrono::system_clock::time_point listed_at = std::chrono::system_clock::now();
};

/// A snapshot: a file that changes after it was first read is not read again. Safe to use from several threads.
class SourceLibrary {
 public:
  const SourceTree& Tree(const std::filesystem::path& root);
  const SourceFile& File(const std::filesystem::path& path);
  const std::string& Text(const std::filesystem::path& path) { return Load(path).text; }
  /// Whether the text occurs in the file, comments included. Much quicker than File for a file not yet scanned.
  bool Contains(const std::filesystem::path& path, std::string_view text);
  /// The file's stamp from just before it was read.
  const std::string& Stamp(const std::filesystem::path& path);

 private:
  struct Entry {
    std::string stamp;
    std::string text;
    std::optional<SourceFile> file;
  };
  Entry& Load(const std::filesystem::path& path);

  std::mutex mutex_;
  std::map<std::string, SourceTree> trees_;
  std::map<std::string, Entry> files_;
};

}  // namespace tilecheck

// What CMake's commands say about how sources are compiled.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace tilecheck {

/// Generator expressions are resolved, and folders are absolute.
struct CMakeUsage {
  std::vector<std::string> flags;  ///< Definitions and include folders too, as -D and -I.
  std::vector<std::string> links;
};

struct CMakeTarget {
  std::vector<std::filesystem::path> sources;
  CMakeUsage own;
  CMakeUsage for_users;                        ///< PUBLIC and INTERFACE.
  std::vector<std::filesystem::path> folders;  ///< Those whose CMake files add to it.
  bool is_kernel = false;                      ///< Whether the toolkit's `ascendc_library` or its kin made it.
};

class CMakeTargets {
 public:
  /// Takes in a command of a file in `folder`, whose generator expressions are resolved. One that concerns the whole
  /// folder adds to `folder_flags`. Returns false for a command that is not about targets, sources or flags.
  bool Apply(const std::string& name, std::span<const std::string> words, const std::filesystem::path& folder,
             std::vector<std::string>& folder_flags);

  /// Whether add_library or add_executable has made the target.
  bool IsDeclared(const std::string& name) const;

  /// By name. A target counts from the first command that adds to it, since a toolkit's macro may have declared it.
  const std::map<std::string, CMakeTarget>& All() const { return targets_; }

  /// The target's own flags, then those of what it links with.
  std::vector<std::string> FlagsOf(const CMakeTarget& target) const;

  /// Those that are set on the source itself.
  std::vector<std::string> FlagsOfSource(const std::filesystem::path& source) const;

 private:
  using Words = std::span<const std::string>;

  void AddItems(const std::string& command, Words words, const std::filesystem::path& folder,
                std::vector<std::string>& folder_flags);
  void SetProperties(const std::string& command, Words words, const std::filesystem::path& folder,
                     std::vector<std::string>& folder_flags);

  std::map<std::filesystem::path, std::vector<std::string>> source_flags_;
  std::map<std::string, CMakeTarget> targets_;
  std::vector<std::string> declared_;
};

}  // namespace tilecheck

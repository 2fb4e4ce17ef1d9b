// A temporary folder that goes away with its owner.
#pragma once

#include <filesystem>
#include <string_view>

namespace tilecheck {

class ScratchFolder {
 public:
  /// Throws HarnessError if no folder can be made.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& Path() const { return path_; }

  /// Writes a file under the folder and returns its path.
  std::filesystem::path Write(const std::filesystem::path& name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace tilecheck

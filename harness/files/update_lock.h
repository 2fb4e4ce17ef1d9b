// Keeps runs that change the same files from undoing each other's work.
#pragma once

#include <filesystem>

namespace tilecheck {

/// Held from reading a user's file to writing it back. It locks the folder itself, so it leaves no file behind, and it
/// ends with its process. Two locks on one folder must not be nested.
class UpdateLock {
 public:
  /// Creates the folder, and waits for its turn. An empty path is the working directory. Throws HarnessError.
  explicit UpdateLock(const std::filesystem::path& folder);
  UpdateLock(const UpdateLock&) = delete;
  UpdateLock& operator=(const UpdateLock&) = delete;
  ~UpdateLock();

 private:
  int descriptor_ = -1;
};

}  // namespace tilecheck

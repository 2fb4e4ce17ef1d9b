// Keeps runs that use the same folder from undoing each other's work.
#pragma once

#include <cstdint>
#include <filesystem>

#include "harness/model/error.h"

namespace tilecheck {

/// A lock ends with its object or its process. Two locks on one folder must not be nested.
class FolderLock {
 public:
  enum class Use : uint8_t {
    /// For a folder of the cache. Waits for other threads and processes. Its file `.lock` also works over NFS.
    kCacheEntry,
    /// Held from reading a user's file to writing it back. Waits too, but locks the folder itself, and so leaves no
    /// file in the user's repository.
    kUsersFiles,
    /// For as long as a run owns the folder. Does not wait, and forked children do not hold it.
    kWholeRun,
  };

  /// Creates the folder; an empty path is the working directory. Throws FolderInUse if a kWholeRun lock is taken, and
  /// HarnessError if the folder cannot be written.
  explicit FolderLock(const std::filesystem::path& folder, Use use = Use::kCacheEntry);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

class FolderInUse : public HarnessError {
 public:
  using HarnessError::HarnessError;
};

}  // namespace tilecheck

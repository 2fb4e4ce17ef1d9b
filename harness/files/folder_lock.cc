#include "harness/files/folder_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

namespace tilecheck {

FolderLock::FolderLock(const std::filesystem::path& folder, Use use) {
  const std::filesystem::path path = folder.empty() ? "." : folder;
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (!error) {
    descriptor_ = use == Use::kUsersFiles ? open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                                          : open((path / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    // A record lock belongs to a process. One from flock belongs to the descriptor, so it keeps threads apart too.
    const auto lock = [&] {
      return use == Use::kWholeRun ? lockf(descriptor_, F_TLOCK, 0) : flock(descriptor_, LOCK_EX);
    };
    if (descriptor_ >= 0 && TEMP_FAILURE_RETRY(lock()) == 0) return;
    error.assign(errno, std::generic_category());
  }
  if (descriptor_ >= 0) {
    close(descriptor_);
    if (error.value() == EAGAIN || error.value() == EACCES)
      throw FolderInUse(path.string() + ": is in use by another run");
  }
  throw HarnessError(fmt::format("{}: cannot write: {}", path.string(), error.message()));
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace tilecheck

#include "harness/files/update_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "harness/model/error.h"

namespace tilecheck {

UpdateLock::UpdateLock(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder.empty() ? "." : folder;
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (!error) {
    descriptor_ = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ >= 0 && TEMP_FAILURE_RETRY(flock(descriptor_, LOCK_EX)) == 0) return;
    error.assign(errno, std::generic_category());
  }
  if (descriptor_ >= 0) close(descriptor_);
  throw HarnessError(fmt::format("{}: cannot write: {}", path.string(), error.message()));
}

UpdateLock::~UpdateLock() { close(descriptor_); }

}  // namespace tilecheck

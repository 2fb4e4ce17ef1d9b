// Stops a write part of the way through.
#pragma once

#include <sys/resource.h>

#include <csignal>

namespace tilecheck {

/// While it lives, a write that takes a file past `bytes` calls `handler`; with SIG_IGN it fails as on a full disk.
class FileSizeLimit {
 public:
  FileSizeLimit(rlim_t bytes, sighandler_t handler) : handler_before_(std::signal(SIGXFSZ, handler)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit = {bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_before_);
  }

 private:
  rlimit before_{};
  sighandler_t handler_before_;
};

}  // namespace tilecheck

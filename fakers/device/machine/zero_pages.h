// Bytes that start as zeros, and of which only the pages that are touched take memory.
#pragma once

#include <sys/mman.h>

#include <cstdint>

#include "harness/model/error.h"

namespace tilecheck::device {

class ZeroPages {
 public:
  explicit ZeroPages(size_t size)
      : size_(size),
        bytes_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (bytes_ == MAP_FAILED) throw HarnessError("there is no memory for the values in the workspace");
  }
  ZeroPages(const ZeroPages&) = delete;
  ZeroPages& operator=(const ZeroPages&) = delete;
  ~ZeroPages() { munmap(bytes_, size_); }

  uint8_t* At(int64_t offset) const { return static_cast<uint8_t*>(bytes_) + offset; }

 private:
  size_t size_;
  void* bytes_;
};

}  // namespace tilecheck::device

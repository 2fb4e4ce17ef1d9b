// A compiled kernel, loaded into this process.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tilecheck::device {

class KernelLibrary {
 public:
  /// The library stays loaded for as long as the process lives. Throws HarnessError if it cannot be loaded.
  explicit KernelLibrary(const std::string& path);

  /// Gives the kernel's global variables their initial values, since each core has its own, and calls its entry.
  void RunCore(const uint64_t* arguments, uint64_t workspace);

  bool Contains(uint64_t address) const { return address - start_ < size_; }
  uint64_t Start() const { return start_; }

 private:
  struct Variables {
    std::span<uint8_t> memory;
    std::vector<uint8_t> initial;
  };

  void (*entry_)(const uint64_t* arguments, uint64_t workspace) = nullptr;
  uint64_t start_ = 0;
  uint64_t size_ = 0;
  std::vector<Variables> variables_;
};

}  // namespace tilecheck::device

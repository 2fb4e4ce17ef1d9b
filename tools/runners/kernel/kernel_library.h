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

  /// The global variables of a core that waits while others run.
  std::vector<uint8_t> SaveVariables() const;
  void RestoreVariables(const std::vector<uint8_t>& saved);

  bool Contains(uint64_t address) const { return address - start_ < size_; }
  uint64_t Start() const { return start_; }

 private:
  void (*entry_)(const uint64_t* arguments, uint64_t workspace) = nullptr;
  uint64_t start_ = 0;
  uint64_t size_ = 0;
  std::vector<std::span<uint8_t>> variables_;
  std::vector<uint8_t> initial_values_;
};

}  // namespace tilecheck::device

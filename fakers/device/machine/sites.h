// Small numbers for the places in a kernel from which it calls the model.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "fakers/device/machine/launch.h"

namespace tilecheck::device {

/// Where the running kernel is.
class CallStacks {
 public:
  virtual ~CallStacks() = default;
  /// Fills `addresses` with the stack of the current call into the model, and returns how many there are.
  virtual size_t Capture(std::array<uint64_t, 16>& addresses) const = 0;
};

class Sites {
 public:
  /// Borrows `stacks`.
  explicit Sites(const CallStacks& stacks) : stacks_(stacks) {}

  /// Equal for equal stacks, and never 0.
  uint32_t Here() {
    constexpr uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
    std::array<uint64_t, 16> addresses;
    const size_t depth = stacks_.Capture(addresses);
    uint64_t hash = 1;
    for (size_t i = 0; i < depth; ++i) hash = (hash + addresses[i]) * kOddMultiplier;
    auto& [recent_hash, site] = recent_[hash >> 56];
    if (recent_hash != hash) {
      const auto [entry, is_new] = by_hash_.try_emplace(hash, static_cast<uint32_t>(known_.size()));
      if (is_new) known_.emplace_back(addresses.begin(), addresses.begin() + static_cast<ptrdiff_t>(depth));
      recent_hash = hash;
      site = entry->second;
    }
    return site;
  }

  const Stack& StackOf(uint32_t site) const { return known_[site]; }

 private:
  const CallStacks& stacks_;
  std::vector<Stack> known_{Stack{}};
  std::unordered_map<uint64_t, uint32_t> by_hash_;
  std::array<std::pair<uint64_t, uint32_t>, 256> recent_{};  // By the top byte of the hash.
};

}  // namespace tilecheck::device

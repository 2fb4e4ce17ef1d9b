// The listener that notices a core which goes round in circles.
//
// A kernel at work keeps coming to instructions with new operands, if only a new address in global memory. One that
// has done nothing but repeat the same ones for a very long time has a loop whose step is 0, if that loop
// moves the same bytes of global memory again and again, or none at all. A loop that only computes in local memory may
// well be refining a result, for as many turns as an attribute says, so it is left to use up the run's budget.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include "fakers/device/machine/instruction.h"

namespace tilecheck::device {

class Progress {
 public:
  /// Several times what an element-by-element walk over the whole UB would repeat.
  static constexpr uint64_t kMostRepeats = 500'000;

  /// Returns whether the core hangs.
  bool Hear(const Instruction& instruction) {
    // Most cores end long before they could be suspected.
    if (++heard_ < kMostRepeats / 100) return false;
    if (!seen_) seen_ = std::make_unique<Table>();
    uint64_t hash = instruction.site;
    const auto add = [&](const Access& access) {
      constexpr uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
      const Span hull = access.rows.Hull();
      hash = ((hash + static_cast<uint64_t>(hull.begin)) * kOddMultiplier + static_cast<uint64_t>(hull.end)) *
             kOddMultiplier;
    };
    for (const Access& source : instruction.Sources()) add(source);
    add(instruction.target);
    uint64_t& slot = (*seen_)[hash >> (64 - kTableBits)];
    repeats_ = slot == hash ? repeats_ + 1 : 0;
    slot = hash;
    return repeats_ >= kMostRepeats && !ComputesLocally(instruction);
  }

 private:
  static bool ComputesLocally(const Instruction& instruction) {
    const auto is_global = [](const Access& access) { return access.space == Space::kGlobal; };
    const bool is_empty = instruction.Sources().empty() && instruction.target.space == Space::kNone;
    return !is_empty && !is_global(instruction.target) && std::ranges::none_of(instruction.Sources(), is_global);
  }

  static constexpr int kTableBits = 12;
  using Table = std::array<uint64_t, size_t{1} << kTableBits>;

  uint64_t heard_ = 0;
  uint64_t repeats_ = 0;
  std::unique_ptr<Table> seen_;
};

}  // namespace tilecheck::device

// Decides whether a division by zero does harm.
//
// A device does not stop at one. It gives some number, and kernels get away with that where the quotient is never used:
// on a core that has no work, or in a Matmul object that a plan leaves empty. So a run stops at the first such division
// that it meets, and is then made twice more with two different quotients there. If the cores do just the same both
// times, the division is harmless and later runs go past it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "fakers/device/machine/instruction.h"

namespace tilecheck::device {

/// What one run does at a division by zero.
struct DivisionTrial {
  /// Its upper bit is 0 at every width, so it differs from 0 as the bound of a signed loop too.
  static constexpr uint64_t kOtherQuotient = 0x3f3f3f3f3f3f3f3f;

  std::vector<uint32_t> passed_sites{};
  uint64_t quotient = 0;
};

class Divisions {
 public:
  /// Borrows the trial.
  explicit Divisions(const DivisionTrial& trial) : trial_(trial) {}

  /// Whether the core goes on past a division by zero at this site, with Quotient() as the result.
  bool GoesPast(uint32_t site) {
    const bool goes_past = std::ranges::count(trial_.passed_sites, site) != 0;
    if (!goes_past && stopping_site_ == 0) stopping_site_ = site;
    return goes_past;
  }
  uint64_t Quotient() const { return trial_.quotient; }
  /// The first at which a core stopped, or 0.
  uint32_t StoppingSite() const { return stopping_site_; }

  /// These two take what the cores do, if there is another run to compare this one with.
  void Hear(const Instruction& instruction) {
    if (trial_.passed_sites.empty()) return;
    Hear(instruction.site);
    for (const Access& source : instruction.Sources()) HearRows(source.rows);
    HearRows(instruction.target.rows);
  }
  void Hear(uint64_t number) {
    constexpr uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
    digest_ = (digest_ ^ digest_ >> 32 ^ number) * kOddMultiplier;
  }
  uint64_t Digest() const { return digest_; }

 private:
  void HearRows(const Pattern& rows) {
    for (const int64_t number : {rows.Hull().begin, rows.Hull().end, rows.RowBytes(), rows.RowCount()})
      Hear(static_cast<uint64_t>(number));
  }

  const DivisionTrial& trial_;
  uint32_t stopping_site_ = 0;
  uint64_t digest_ = 0;
};

}  // namespace tilecheck::device

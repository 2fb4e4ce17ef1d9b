// Says how far long work has come, and how long the rest will take.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace tilecheck {

/// As "about 40 s left", "about 3 min left" or "about 2.5 h left".
std::string FormatTimeLeft(std::chrono::duration<double> left);

/// As "12 of 100 operators checked, about 3 min left". The rest is taken to go as fast as what is done.
std::string FormatCountdown(uint64_t done, uint64_t total, const std::string& what,
                            std::chrono::duration<double> spent);

class Countdown {
 public:
  /// Starts the clock. `what` is such as "operators checked".
  Countdown(uint64_t total, std::string what) : total_(total), what_(std::move(what)) {}

  /// Empty once all is done, and for a single item, of which a count says nothing.
  std::string At(uint64_t done) const;

 private:
  uint64_t total_;
  std::string what_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace tilecheck

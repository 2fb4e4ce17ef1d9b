#include "tools/report/countdown.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck {

std::string FormatTimeLeft(std::chrono::duration<double> left) {
  const double seconds = std::max(left.count(), 1.0);
  if (seconds < 100) return fmt::format("about {:.0f} s left", seconds);
  if (seconds < 6000) return fmt::format("about {:.0f} min left", seconds / 60);
  return fmt::format("about {:.1f} h left", seconds / 3600);
}

std::string FormatCountdown(uint64_t done, uint64_t total, const std::string& what,
                            std::chrono::duration<double> spent) {
  std::string count = fmt::format("{} of {} {}", done, total, what);
  if (done == 0) return count;
  return count + ", " + FormatTimeLeft(spent * static_cast<double>(total - done) / static_cast<double>(done));
}

std::string Countdown::At(uint64_t done) const {
  if (done >= total_ || total_ == 1) return "";
  return FormatCountdown(done, total_, what_, std::chrono::steady_clock::now() - start_);
}

}  // namespace tilecheck

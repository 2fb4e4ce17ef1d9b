#include "tools/app/spec/duration.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

#include "harness/model/error.h"

namespace tilecheck {

double ParseSeconds(std::string_view text) {
  // Longer than any run, and short enough for clocks that count nanoseconds.
  constexpr double kMostSeconds = 1e8;
  const std::map<std::string_view, double> units = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  double count = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), count);
  const auto unit = units.find(std::string_view(rest, text.end()));
  if (error != std::errc() || unit == units.end() || !(count >= 0))
    throw InputError(fmt::format("expected a time such as 90, 90s, 10m or 8h, but got \"{}\"", text));
  if (count * unit->second > kMostSeconds) throw InputError("expected at most 100000000 seconds");
  return count * unit->second;
}

}  // namespace tilecheck

// Lengths of time as people type them.
#pragma once

#include <string_view>

namespace tilecheck {

/// The seconds in "90", "0.5s", "10m", "8h" or "2d". Throws InputError for anything else, and beyond about three years.
double ParseSeconds(std::string_view text);

}  // namespace tilecheck

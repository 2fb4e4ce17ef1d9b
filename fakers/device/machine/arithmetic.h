// Rounding, for the sizes that the units of a core work out.
#pragma once

#include <cstdint>

namespace tilecheck::device {

constexpr uint64_t CeilDiv(uint64_t value, uint64_t divisor) { return (value + divisor - 1) / divisor; }
constexpr uint64_t RoundUp(uint64_t value, uint64_t unit) { return CeilDiv(value, unit) * unit; }

}  // namespace tilecheck::device

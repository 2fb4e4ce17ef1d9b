#include "fakers/host/op_base/fp16.h"

#include "harness/model/half_float.h"

namespace Ops::Base {
namespace {

constexpr uint16_t kSign = 0x8000;
constexpr uint16_t kExponent = 0x7c00;
constexpr uint16_t kLargest = 0x7bff;

}  // namespace

uint16_t tagFp16::Round(float number) {
  const uint16_t bits = tilecheck::FloatToHalf(number);
  return (bits & kExponent) == kExponent ? (bits & kSign) | kLargest : bits;
}

// The highest exponent is one like any other here, twice the one below it.
float tagFp16::toFloat() const {
  return (val & kExponent) == kExponent ? 2 * tilecheck::HalfToFloat(val - 0x400) : tilecheck::HalfToFloat(val);
}

int tagFp16::IsInf() const {
  if ((val & ~kSign) != kExponent) return 0;
  return (val & kSign) != 0 ? -1 : 1;
}

int64_t tagFp16::NearestWithin(int64_t lowest, int64_t highest) const {
  if ((val & kExponent) == kExponent) return (val & kSign) != 0 && lowest < 0 ? lowest : highest;
  return std::clamp<int64_t>(std::lrint(toFloat()), lowest, highest);
}

}  // namespace Ops::Base

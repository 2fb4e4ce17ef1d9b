#include "fakers/host/op_base/math_util.h"

#include <bit>
#include <cstring>

namespace Ops::Base {
namespace {

SplitResult Pieces(int64_t length, int64_t piece) {
  const int64_t count = CeilDiv(length, piece);
  return {static_cast<int32_t>(count), piece, length - (count - 1) * piece};
}

}  // namespace

uint64_t LastPow2(uint64_t value) { return std::bit_floor(value | 1); }

uint32_t MurmurHash(const void* data, uint32_t size, uint32_t seed) {
  const auto mixed = [data](uint32_t offset, uint32_t count) {
    uint32_t word = 0;
    if (count != 0) std::memcpy(&word, static_cast<const char*>(data) + offset, count);
    return std::rotl(word * 0xcc9e2d51U, 15) * 0x1b873593U;
  };
  uint32_t hash = seed;
  for (uint32_t word = 0; word < size / 4; ++word) hash = std::rotl(hash ^ mixed(4 * word, 4), 13) * 5 + 0xe6546b64U;
  hash ^= mixed(0, size % 4) ^ size;
  hash = (hash ^ (hash >> 16)) * 0x85ebca6bU;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35U;
  return hash ^ (hash >> 16);
}

bool SplitIntoEqualByParts(int64_t length, int32_t parts, SplitResult& result) {
  if (std::min<int64_t>(length, parts) <= 0) return false;
  result = Pieces(length, CeilDiv<int64_t>(length, parts));
  return true;
}

bool SplitIntoEqualByFactor(int64_t length, int32_t factor, SplitResult& result) {
  if (std::min<int64_t>(length, factor) <= 0) return false;
  result = Pieces(length, std::min<int64_t>(length, factor));
  if (result.splitCount == 1) result.splitFactor = 0;
  return true;
}

}  // namespace Ops::Base

#include "fuzzers/generation/edge_values.h"

#include <algorithm>
#include <limits>

#include "fuzzers/generation/fresh_case.h"
#include "harness/buckets/widen.h"

namespace tilecheck {
namespace {

constexpr int64_t kInt32Max = std::numeric_limits<int32_t>::max();

int64_t Nudge(Random& random, int64_t value) { return value + random.OneOf({0, 0, 1, -1}); }

// Every order of magnitude is as likely as any other.
int64_t AnyMagnitude(Random& random, int64_t max_bits) {
  const int64_t low = int64_t{1} << random.Between(0, std::max<int64_t>(max_bits, 1) - 1);
  return random.Between(low, 2 * low);
}

// The product of the row's dims from `first` on, without the slot's own.
int64_t OtherElements(const Row& row, size_t first, size_t index) {
  int64_t product = 1;
  for (size_t i = first; row.IsShape() && i < row.values.size(); ++i) {
    if (i != index && row.values[i] > 0 && __builtin_mul_overflow(product, row.values[i], &product)) return INT64_MAX;
  }
  return product;
}

// The value at the same distance from the end of another row, which undoes a broadcast; else any other value.
int64_t Borrow(Random& random, const std::vector<Row>& rows, Slot slot) {
  const Dims& other = random.Pick(rows).values;
  const size_t from_end = rows[slot.row].values.size() - slot.index;
  if (other.empty()) return 1;
  return from_end <= other.size() && random.Chance(0.5) ? other[other.size() - from_end] : random.Pick(other);
}

int64_t PickSize(Workshop& shop, const std::vector<Row>& rows, Slot slot, int element_bits) {
  enum : uint8_t { kZero, kOne, kSmall, kStep, kScale, kPower, kAligned, kCores, kFillsUb, kAny, kHuge, kBorrowed };
  Chooser& random = shop.chooser;
  const Row& row = rows[slot.row];
  const int64_t old = std::clamp<int64_t>(row.values[slot.index], 1, int64_t{1} << kMaxSizeBits);
  const int64_t others = OtherElements(row, 0, slot.index);
  const int64_t room_bits = shop.size_bits - (63 - __builtin_clzll(static_cast<uint64_t>(others)));
  const int64_t bits = std::min<int64_t>(room_bits, 24);
  switch (random.Choose(KeyOf(row.SlotKey(slot.index), 's'), {0.7, 3, 4, 2, 3, 3, 2, 2, 2, 5, 1.5, 1.5})) {
    case kZero: return 0;
    case kOne: return 1;
    case kSmall: return random.Between(2, 9);
    case kStep: return std::max<int64_t>(1, old + random.OneOf({-1, 1}) * random.OneOf({1, 1, 2, 8, 16, 32}));
    case kScale: return std::max<int64_t>(1, old * random.OneOf({2, 4, 6, 7, 9, 10, 12, 16, 16, 32, 64}) / 8);
    case kPower:
      if (random.Chance(0.1)) return std::min(random.Pick(BucketEdges()), int64_t{2} << std::max<int64_t>(bits, 0));
      return Nudge(random, int64_t{2} << random.Between(0, std::max<int64_t>(bits - 1, 0)));
    case kAligned: return Nudge(random, random.OneOf({8, 16, 32, 64, 128, 256, 512}) * random.Between(1, 8));
    case kCores: return Nudge(random, shop.cores * random.OneOf({1, 1, 2, 3, 8, 32, 1024}) / random.OneOf({1, 1, 2}));
    case kFillsUb: {
      // The tensor's inner dims, held in a few buffers, come to about the size of the UB.
      const int64_t elements = shop.ub_bytes * 8 / random.OneOf({element_bits, 32}) / random.Between(1, 12);
      const int64_t fits = elements / OtherElements(row, slot.index, slot.index);
      return std::max<int64_t>(1, random.Chance(0.5) ? Nudge(random, fits) : fits - random.Between(0, fits / 8));
    }
    case kAny: return AnyMagnitude(random, bits);
    case kHuge: {
      if (shop.size_bits < kMaxSizeBits || random.Chance(0.3)) return AnyMagnitude(random, room_bits);
      const int64_t limit = int64_t{1} << random.OneOf({31, 31, 32, 32, 33});
      return std::max<int64_t>(1, Nudge(random, (limit - 1) / others + 1));
    }
    default: return Borrow(random, rows, slot);
  }
}

int64_t PickNumber(Workshop& shop, const Case& test_case, const std::vector<Row>& rows, Slot slot, int bits) {
  enum : uint8_t { kZero, kOne, kAxis, kStep, kSmall, kWithinDim, kNegative, kSize, kExtreme };
  Chooser& random = shop.chooser;
  const Row& row = rows[slot.row];
  const int64_t rank = std::max<int64_t>(1, std::ssize(BaseShape(test_case)));
  const int64_t dim = std::clamp<int64_t>(Borrow(random, rows, slot), 1, kInt32Max);
  const double extreme = row.kind == RowKind::kConstant && row.values.size() == 1 ? 1.5 : 0;
  switch (random.Choose(KeyOf(row.SlotKey(slot.index), 'n'), {2, 2, 4, 2, 3, 3, 0.7, 4, extreme})) {
    case kZero: return 0;
    case kOne: return 1;
    case kAxis: return random.Between(-rank, rank - 1);
    case kStep: return std::clamp(row.values[slot.index], -kInt32Max, kInt32Max - 1) + random.OneOf({-1, 1});
    case kSmall: return random.Between(2, 9);
    case kWithinDim: return random.OneOf({dim, dim - 1, dim / 2, random.Between(0, dim)});
    case kNegative: return random.Chance(0.5) ? -1 : -random.Between(1, dim);
    case kSize: return std::min(PickSize(shop, rows, slot, 32), row.kind == RowKind::kConstant ? INT64_MAX : kInt32Max);
    default: {
      const int64_t max = INT64_MAX >> (64 - std::min(bits, 64));
      return random.OneOf({max, -max - 1});
    }
  }
}

}  // namespace

int64_t PickValue(Workshop& shop, const Case& test_case, const std::vector<Row>& rows, Slot slot) {
  const Row& row = rows[slot.row];
  const bool is_input = row.kind == RowKind::kShape || row.kind == RowKind::kConstant;
  const int bits = is_input ? std::max(BitsOf(test_case.inputs[row.owner].tensors[row.item].dtype), 4) : 32;
  return row.IsShape() ? PickSize(shop, rows, slot, bits) : PickNumber(shop, test_case, rows, slot, bits);
}

size_t PickListLength(Workshop& shop, size_t current) {
  Chooser& random = shop.chooser;
  int64_t length = 0;
  // Long lists are slow to run, so they are rare.
  switch (random.Choose(KeyOf('l'), {12, 4, 1, 1, 0.1})) {
    case 0: length = random.Between(1, 4); break;
    case 1: length = static_cast<int64_t>(current) + random.OneOf({-1, 1}); break;
    case 2: length = Nudge(random, random.OneOf<int64_t>({8, 16, 32, 50, 64, 128, shop.cores, 2 * shop.cores})); break;
    case 3: length = AnyMagnitude(random, 8); break;
    default: length = Nudge(random, random.OneOf({256, 512, 1024}));
  }
  return static_cast<size_t>(std::clamp<int64_t>(length, 1, kMaxListLength));
}

float PickFloat(Random& random) {
  if (random.Chance(0.03)) return random.OneOf({1.0F, -1.0F}) * std::numeric_limits<float>::infinity();
  if (random.Chance(0.2)) return static_cast<float>(random.Fraction());
  return random.OneOf({0.0F, 1.0F, 1.0F, 2.0F, -1.0F, 0.5F, 0.1F, 1e-5F, 3.0F, 10.0F, 127.0F, -0.5F});
}

}  // namespace tilecheck

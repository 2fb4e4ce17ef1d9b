#include "fuzzers/generation/edge_values.h"

#include <algorithm>
#include <limits>

#include "fuzzers/generation/fresh_case.h"
#include "fuzzers/generation/model_values.h"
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

// The product of the list's dims from `first` on, without the slot's own.
int64_t OtherElements(const NumberList& list, size_t first, size_t index) {
  int64_t product = 1;
  for (size_t i = first; list.IsShape() && i < list.values.size(); ++i) {
    if (i != index && list.values[i] > 0 && __builtin_mul_overflow(product, list.values[i], &product)) return INT64_MAX;
  }
  return product;
}

// The value at the same distance from the end of another list, which undoes a broadcast; else any other value.
int64_t Borrow(Random& random, const std::vector<NumberList>& lists, Slot slot) {
  const Dims& other = random.Pick(lists).values;
  const size_t from_end = lists[slot.list].values.size() - slot.index;
  if (other.empty()) return 1;
  return from_end <= other.size() && random.Chance(0.5) ? other[other.size() - from_end] : random.Pick(other);
}

enum class SizeKind : uint8_t {
  kZero,
  kOne,
  kSmall,
  kStep,      // Near the old value.
  kScale,     // From a quarter of the old value to eight times it.
  kPower,     // Near a power of two, or at the edge of a shape bucket.
  kAligned,   // Near a multiple of an alignment.
  kCores,     // Near a multiple of the core count.
  kFillsUb,   // The tensor's inner dims, held in a few buffers, come to about the size of the UB.
  kAny,       // Of any magnitude up to 2^24.
  kHuge,      // The tensor has about 2^31 to 2^33 elements.
  kBorrowed,  // A number from elsewhere in the case.
};

// Zero and huge sizes are rare because few of their faults are urgent, and huge ones are often slow.
int64_t PickSize(GeneratorContext& context, const std::vector<NumberList>& lists, Slot slot, int element_bits) {
  using enum SizeKind;
  Chooser& random = context.chooser;
  const NumberList& list = lists[slot.list];
  const int64_t old = std::clamp<int64_t>(list.values[slot.index], 1, int64_t{1} << kMaxSizeBits);
  const int64_t others = OtherElements(list, 0, slot.index);
  const int64_t room_bits = context.size_bits - (63 - __builtin_clzll(static_cast<uint64_t>(others)));
  const int64_t bits = std::min<int64_t>(room_bits, 24);
  switch (random.Choose<SizeKind>(Question(DecisionKind::kSizeKind, list.SlotId(slot.index)), {{kZero, 0.7},
                                                                                               {kOne, 3},
                                                                                               {kSmall, 4},
                                                                                               {kStep, 2},
                                                                                               {kScale, 3},
                                                                                               {kPower, 3},
                                                                                               {kAligned, 2},
                                                                                               {kCores, 2},
                                                                                               {kFillsUb, 2},
                                                                                               {kAny, 5},
                                                                                               {kHuge, 1.5},
                                                                                               {kBorrowed, 1.5}})) {
    case kZero: return 0;
    case kOne: return 1;
    case kSmall: return random.Between(2, 9);
    case kStep: return std::max<int64_t>(1, old + random.OneOf({-1, 1}) * random.OneOf({1, 1, 2, 8, 16, 32}));
    case kScale: return std::max<int64_t>(1, old * random.OneOf({2, 4, 6, 7, 9, 10, 12, 16, 16, 32, 64}) / 8);
    case kPower:
      if (random.Chance(0.1)) return std::min(random.Pick(BucketEdges()), int64_t{2} << std::max<int64_t>(bits, 0));
      return Nudge(random, int64_t{2} << random.Between(0, std::max<int64_t>(bits - 1, 0)));
    case kAligned: return Nudge(random, random.OneOf({8, 16, 32, 64, 128, 256, 512}) * random.Between(1, 8));
    case kCores:
      return Nudge(random, context.cores * random.OneOf({1, 1, 2, 3, 8, 32, 1024}) / random.OneOf({1, 1, 2}));
    case kFillsUb: {
      const int64_t elements = context.ub_bytes * 8 / random.OneOf({element_bits, 32}) / random.Between(1, 12);
      const int64_t fits = elements / OtherElements(list, slot.index, slot.index);
      return std::max<int64_t>(1, random.Chance(0.5) ? Nudge(random, fits) : fits - random.Between(0, fits / 8));
    }
    case kAny: return AnyMagnitude(random, bits);
    case kHuge: {
      if (context.size_bits < kMaxSizeBits || random.Chance(0.3)) return AnyMagnitude(random, room_bits);
      const int64_t limit = int64_t{1} << random.OneOf({31, 31, 32, 32, 33});
      return std::max<int64_t>(1, Nudge(random, (limit - 1) / others + 1));
    }
    default: return Borrow(random, lists, slot);
  }
}

// What an attribute or an element of a constant may stand for.
enum class NumberKind : uint8_t { kZero, kOne, kAxis, kStep, kSmall, kWithinDim, kNegative, kSize, kExtreme };

int64_t PickNumber(GeneratorContext& context, const Case& test_case, const std::vector<NumberList>& lists, Slot slot,
                   int bits) {
  using enum NumberKind;
  Chooser& random = context.chooser;
  const NumberList& list = lists[slot.list];
  const int64_t rank = std::max<int64_t>(1, std::ssize(BaseShape(test_case)));
  const int64_t dim = std::clamp<int64_t>(Borrow(random, lists, slot), 1, kInt32Max);
  // Frameworks pass the limits of a type only as single constants, such as the end of a slice.
  const bool may_be_extreme = list.kind == ListKind::kConstant && list.values.size() == 1 && !context.wants_typical;
  switch (random.Choose<NumberKind>(Question(DecisionKind::kNumberKind, list.SlotId(slot.index)),
                                    {{kZero, 2},
                                     {kOne, 2},
                                     {kAxis, 4},
                                     {kStep, 2},
                                     {kSmall, 3},
                                     {kWithinDim, 3},
                                     {kNegative, 0.7},
                                     {kSize, context.wants_typical ? 0.0 : 4.0},
                                     {kExtreme, may_be_extreme ? 1.5 : 0}})) {
    case kZero: return 0;
    case kOne: return 1;
    case kAxis: return random.Between(-rank, rank - 1);
    case kStep: return std::clamp(list.values[slot.index], -kInt32Max, kInt32Max - 1) + random.OneOf({-1, 1});
    case kSmall: return random.Between(2, 9);
    case kWithinDim: return random.OneOf({dim, dim - 1, dim / 2, random.Between(0, dim)});
    case kNegative: return random.Chance(0.5) ? -1 : -random.Between(1, dim);
    case kSize:
      return std::min(PickSize(context, lists, slot, 32), list.kind == ListKind::kConstant ? INT64_MAX : kInt32Max);
    default: {
      const int64_t max = INT64_MAX >> (64 - std::min(bits, 64));
      return random.OneOf({max, -max - 1});
    }
  }
}

}  // namespace

int64_t PickValue(GeneratorContext& context, const Case& test_case, const std::vector<NumberList>& lists, Slot slot) {
  const NumberList& list = lists[slot.list];
  if (context.wants_typical &&
      (list.IsShape() || context.chooser.Decide(Question(DecisionKind::kNumberIsModelSize, list.Id()), 0.4))) {
    return PickModelSize(context, list, slot.index);
  }
  const bool is_input = list.kind == ListKind::kShape || list.kind == ListKind::kConstant;
  const int bits = is_input ? std::max(BitsOf(test_case.inputs[list.owner].tensors[list.item].dtype), 4) : 32;
  return list.IsShape() ? PickSize(context, lists, slot, bits) : PickNumber(context, test_case, lists, slot, bits);
}

size_t PickTensorCount(GeneratorContext& context, size_t current) {
  enum Count : uint8_t { kFew, kStep, kNearLimit, kAny, kVeryLong };
  Chooser& random = context.chooser;
  int64_t length = 0;
  // Long lists are slow to run, so they are rare.
  switch (random.Choose<Count>(Question(DecisionKind::kTensorCount),
                               {{kFew, 12}, {kStep, 4}, {kNearLimit, 1}, {kAny, 1}, {kVeryLong, 0.1}})) {
    case kFew: length = random.Between(1, 4); break;
    case kStep: length = static_cast<int64_t>(current) + random.OneOf({-1, 1}); break;
    case kNearLimit:
      length = Nudge(random, random.OneOf<int64_t>({8, 16, 32, 50, 64, 128, context.cores, 2 * context.cores}));
      break;
    case kAny: length = AnyMagnitude(random, 8); break;
    case kVeryLong: length = Nudge(random, random.OneOf({256, 512, 1024}));
  }
  return static_cast<size_t>(std::clamp<int64_t>(length, 1, kMaxListLength));
}

float PickFloat(Random& random) {
  if (random.Chance(0.03)) return random.OneOf({1.0F, -1.0F}) * std::numeric_limits<float>::infinity();
  if (random.Chance(0.2)) return static_cast<float>(random.Fraction());
  return random.OneOf({0.0F, 1.0F, 1.0F, 2.0F, -1.0F, 0.5F, 0.1F, 1e-5F, 3.0F, 10.0F, 127.0F, -0.5F});
}

}  // namespace tilecheck

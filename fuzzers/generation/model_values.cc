#include "fuzzers/generation/model_values.h"

#include <algorithm>
#include <bit>

namespace tilecheck {
namespace {

// What a slot may stand for: the roles of a model's sizes, and those that a call adds.
enum class SlotRole : uint8_t {
  kTokens,
  kBatch,
  kHidden,
  kIntermediate,
  kGateAndUp,  // A gated feed-forward layer keeps both projections in one tensor.
  kHeads,
  kHeadSize,
  kAllHeads,  // Heads times head size, as a projection gives them.
  kExperts,
  kTopK,
  kVocabulary,
};

constexpr int kTokenBits = std::bit_width(static_cast<uint64_t>(kMaxTokens)) - 1;
// Most calls decode a few hundred sequences at most, or prefill a chunk of some thousand tokens.
constexpr int kDecodeBits = 8;
constexpr int kPrefillBits = 14;

int64_t PickForRole(Random& random, const ModelSizes& model, SlotRole role) {
  const auto size = [&](SizeRole of) { return PickModelSize(random, model, of); };
  switch (role) {
    case SlotRole::kTokens: return PickTokenCount(random);
    case SlotRole::kBatch: return random.OneOf({1, 1, 2, 3, 4, 8, 16, 32, 64});
    case SlotRole::kHidden: return size(SizeRole::kHidden);
    case SlotRole::kIntermediate: return size(SizeRole::kIntermediate);
    case SlotRole::kGateAndUp: return 2 * size(SizeRole::kIntermediate);
    case SlotRole::kHeads: return size(SizeRole::kHeads);
    case SlotRole::kHeadSize: return size(SizeRole::kHeadSize);
    case SlotRole::kAllHeads: {
      const int64_t heads = size(SizeRole::kHeads);
      return heads * size(SizeRole::kHeadSize);
    }
    case SlotRole::kExperts: return size(SizeRole::kExperts);
    case SlotRole::kTopK: return size(SizeRole::kTopK);
    case SlotRole::kVocabulary: break;
  }
  return size(SizeRole::kVocabulary);
}

}  // namespace

int64_t PickTokenCount(Random& random) {
  const int64_t bits = random.Between(0, random.OneOf({kDecodeBits, kPrefillBits, kTokenBits}));
  const int64_t power = int64_t{1} << bits;
  return random.Chance(0.5) ? power : random.Between(power / 2 + 1, power);
}

int64_t PickModelSize(Random& random, const ModelSizes& model, SizeRole role) {
  const Dims& sizes = model.Of(role);
  if (sizes.empty()) return PickTokenCount(random);
  const int64_t size = random.Pick(sizes);
  // Ranks share out heads, but each holds whole ones, and each sends a token to as many experts.
  const bool is_shared_out = role != SizeRole::kHeadSize && role != SizeRole::kTopK && random.Chance(0.5);
  const int64_t degree = is_shared_out ? random.Pick(kParallelDegrees) : 1;
  return size % degree == 0 ? size / degree : size;
}

int64_t PickModelSize(GeneratorContext& context, const NumberList& list, size_t index) {
  const bool is_last = list.IsShape() && index + 1 == list.values.size();
  return PickModelSize(context, list.SlotId(index),
                       {.is_outer = list.IsShape() && (index == 0 || index + 2 < list.values.size()),
                        .is_middle = list.IsShape() && index > 0 && !is_last,
                        .is_last = is_last,
                        .is_count = !list.IsShape()});
}

int64_t PickModelSize(GeneratorContext& context, uint64_t slot_id, SlotPosition position) {
  using enum SlotRole;
  // Tokens come first in a shape, heads in the middle and channels last. A vector may be either, and an attribute is
  // most often a count. The odds of 0.3 keep every other role within reach.
  const auto [is_outer, is_middle, is_last, is_count] = position;
  const auto odds = [](bool usual, double if_usual) { return usual ? if_usual : 0.3; };
  const auto role = context.chooser.Choose<SlotRole>(Question(DecisionKind::kModelSizeRole, slot_id),
                                                     {{kTokens, odds(is_outer || is_middle, 8)},
                                                      {kBatch, odds(is_outer || is_count, 2)},
                                                      {kHidden, odds(is_last, 5)},
                                                      {kIntermediate, odds(is_last, 2)},
                                                      {kGateAndUp, odds(is_last, 2)},
                                                      {kHeads, odds(is_middle || is_count, 6)},
                                                      {kHeadSize, odds(is_last || is_count, 3)},
                                                      {kAllHeads, odds(is_last, 1)},
                                                      {kExperts, odds(is_last || is_count, 1.5)},
                                                      {kTopK, odds(is_count, 4)},
                                                      {kVocabulary, odds(is_last, 1)}});
  return PickForRole(context.chooser, context.model, role);
}

Dims PickModelShape(GeneratorContext& context, size_t rank) {
  using enum SlotRole;
  Random& random = context.chooser;
  std::vector<SlotRole> roles{kTokens, kHeads, kHeadSize};
  if (rank < 3 || (rank == 3 && random.Chance(0.5))) {
    roles = {kTokens, random.OneOf({kHidden, kHidden, kHidden, kGateAndUp, kIntermediate, kExperts, kVocabulary})};
  }
  if (rank == 1) roles = {random.Pick(roles)};
  roles.insert(roles.begin(), rank - roles.size(), kBatch);
  Dims shape;
  for (const SlotRole role : roles) shape.push_back(PickForRole(random, context.model, role));
  return shape;
}

}  // namespace tilecheck

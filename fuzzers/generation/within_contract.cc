#include "fuzzers/generation/within_contract.h"

#include <algorithm>
#include <memory>

#include "fuzzers/generation/model_values.h"

namespace tilecheck {
namespace {

// Of the changed cases, these shares break one condition on purpose, and are left as the change made them. The second
// kind breaks what no condition on numbers can: a rank, a dtype, or an input's presence.
constexpr double kSteppedOutsideShare = 0.04;
constexpr double kLeftAloneShare = 0.06;
// A draft may rule out real calls by mistake, so it steers only half of the cases.
constexpr double kLeftAloneShareOfDraft = 0.5;
// How often the contents of integer inputs are drawn anew when something else has changed.
constexpr double kNewContentsShare = 0.25;

// A drawn tensor has at most 2^28 elements, but for this share of the cases that are not typical.
constexpr int kUsualElementBits = 28;
constexpr double kGiantShare = 0.05;
constexpr int kTriesForPossibleSize = 4;

int64_t PickWithin(Random& random, contracts::Interval possible) {
  enum Kind : uint8_t { kLeast, kGreatest, kAnyMagnitude, kKinds = 5 };
  constexpr int64_t kSmall = 8;
  constexpr int kMaxMagnitude = 24;
  // A number that may be negative is most often an axis or a flag, and so lies around 0.
  const int64_t least = std::min(std::max(possible.low, -kSmall / 2), possible.high);
  const uint64_t room = static_cast<uint64_t>(possible.high) - static_cast<uint64_t>(least);
  const auto above_least = [&](int64_t most) {
    return least + static_cast<int64_t>(random.Below(std::min(room, static_cast<uint64_t>(most)) + 1));
  };
  switch (random.Below(kKinds)) {
    case kLeast: return least;
    case kGreatest: return possible.high <= INT32_MAX ? possible.high : above_least(kSmall);
    case kAnyMagnitude: return above_least(int64_t{1} << random.Between(0, kMaxMagnitude));
    default: return above_least(kSmall);
  }
}

// Long lists are slow to run, so their ends are reached by changing a case and not by drawing one.
int64_t PickListLength(Random& random, contracts::Interval possible) {
  constexpr int64_t kFew = 4;
  return random.Between(possible.low, std::min(possible.high, possible.low + kFew));
}

}  // namespace

int64_t PickForContract(GeneratorContext& context, const NumberToPick& number) {
  using Role = NumberToPick::Role;
  if (number.role == Role::kListLength) return PickListLength(context.chooser, number.possible);
  const SlotPosition position{.is_outer = number.role == Role::kOuterDim,
                              .is_middle = number.role == Role::kMiddleDim,
                              .is_last = number.role == Role::kInnerDim,
                              .is_count = number.role == Role::kValue};
  // A value that may be 0 or less is no count, so no model gives it.
  const bool is_size = number.role != Role::kValue || number.possible.low > 0;
  for (int tries = 0; context.wants_typical && is_size && tries < kTriesForPossibleSize; ++tries) {
    const int64_t size = PickModelSize(context, number.id, position);
    if (number.possible.Contains(size)) return size;
  }
  contracts::Interval possible = number.possible;
  if (context.wants_typical && is_size && possible.Contains(1)) possible.low = 1;
  return PickWithin(context.chooser, possible);
}

std::vector<Case> DrawTypicalCalls(const BoundContract& contract, const std::vector<Case>& accepted, uint64_t seed,
                                   size_t count) {
  const OpSignature& signature = contract.Signature();
  bool leaves_input_open = false;
  for (const contracts::CallForm& form : contract.Forms()) {
    const std::vector<bool> settled = PartsWithRules(form).shapes;
    for (size_t i = 0; i < signature.inputs.size(); ++i) {
      leaves_input_open |= signature.inputs[i].presence != Presence::kOptional && !settled[i];
    }
  }
  const auto untouched = std::make_unique<OptionTallies>();
  GeneratorContext context{.signature = signature, .chooser = Chooser(seed, *untouched), .wants_typical = true};
  Drawing drawing{context.chooser, [&](const NumberToPick& number) { return PickForContract(context, number); }};
  std::vector<Case> calls;
  for (size_t i = 0; i < count; ++i) {
    Case call = leaves_input_open && !accepted.empty() ? context.chooser.Pick(accepted) : PlainCall(signature);
    if (!accepted.empty()) {
      call.compile_info = accepted.front().compile_info;
      call.compile_info_key = accepted.front().compile_info_key;
    }
    if (contract.Draw(call, drawing)) calls.push_back(std::move(call));
    context.chooser.Forget();
  }
  return calls;
}

Drawing WithinContract::NewDrawing(int max_element_bits) {
  return {context_.chooser, [this](const NumberToPick& number) { return PickForContract(context_, number); },
          int64_t{1} << std::min(max_element_bits, context_.size_bits)};
}

bool WithinContract::DrawInto(Case& fresh) {
  if (Empty() || (contract_.Source().draft && context_.chooser.Chance(kLeftAloneShareOfDraft))) return true;
  const bool is_giant = !context_.wants_typical && context_.chooser.Chance(kGiantShare);
  Drawing drawing = NewDrawing(is_giant ? kMaxSizeBits : kUsualElementBits);
  return contract_.Draw(fresh, drawing);
}

bool WithinContract::Follow(Case& changed, const Case& parent) {
  Random& random = context_.chooser;
  if (Empty() || random.Chance(contract_.Source().draft ? kLeftAloneShareOfDraft : kLeftAloneShare)) return true;
  if (random.Chance(kNewContentsShare)) ForEachTensor(changed.inputs, [](Tensor& tensor) { tensor.fill.reset(); });
  Drawing drawing = NewDrawing(context_.wants_typical ? kUsualElementBits : kMaxSizeBits);
  if (!contract_.Fit(changed, &parent, drawing)) return false;
  return !random.Chance(kSteppedOutsideShare) || contract_.StepOutside(changed, drawing);
}

}  // namespace tilecheck

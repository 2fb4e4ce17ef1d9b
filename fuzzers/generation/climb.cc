#include "fuzzers/generation/climb.h"

#include <algorithm>

#include "fuzzers/generation/pace.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxFootholds = 96;
// An integer attribute up to this may select a mode; a larger one is a size.
constexpr int64_t kMaxModeNumber = 8;
// A sidestep may not grow a case past 2^26 elements, or there is no room left for the sizes that later checks demand.
constexpr int kMaxSidestepBits = 26;
// A climb that has gained is more likely to gain again than one that never has.
constexpr uint32_t kPatienceAfterGain = 300;

uint64_t ChoiceOf(const AttrValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return std::hash<std::string>()(*text);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  const auto* number = std::get_if<int64_t>(&value);
  return number != nullptr ? static_cast<uint64_t>(std::clamp<int64_t>(*number, -1, kMaxModeNumber + 1)) : 0;
}

// A foothold's turn comes when this is the lowest. One that is a twenty-fifth less deep than the deepest gets a quarter
// as many tries, and one that is a fifth less deep gets a thirty-sixth.
double TurnOrder(const Foothold& foothold, uint32_t most_edges) {
  constexpr double kHeadStart = 4;
  const double step = std::max(most_edges / 25.0, 3.0);
  const double behind = 1 + (most_edges - foothold.progress.edges) / step;
  return (foothold.tries + kHeadStart) * behind * behind;
}

}  // namespace

std::vector<uint64_t> ChoicesOf(const Case& bound_case) {
  std::vector<uint64_t> choices;
  choices.reserve(bound_case.attrs.size() + 3 * bound_case.inputs.size());
  for (const Attribute& attr : bound_case.attrs) choices.push_back(ChoiceOf(attr.value));
  for (const Port& port : bound_case.inputs) {
    const Tensor* first = port.tensors.empty() ? nullptr : port.tensors.data();
    choices.insert(choices.end(),
                   {first != nullptr ? 1U : 0U, first != nullptr ? KeyOf(first->dtype, first->format) : 0,
                    first != nullptr ? first->OriginShape().size() : 0});
  }
  return choices;
}

Climb::Climb(const Case& start, const Case& accepted, uint32_t patience) : patience_(patience) {
  const std::vector<uint64_t> wanted = ChoicesOf(start);
  const std::vector<uint64_t> known = ChoicesOf(accepted);
  const auto differs = std::ranges::mismatch(wanted, known).in1;
  if (differs != wanted.end()) kept_.emplace_back(differs - wanted.begin(), *differs);
}

bool Climb::Allows(const Case& bound_case) const {
  if (kept_.empty()) return true;
  const std::vector<uint64_t> choices = ChoicesOf(bound_case);
  return std::ranges::all_of(kept_, [&](const auto& kept) { return choices[kept.first] == kept.second; });
}

const Foothold& Climb::Next() {
  Foothold& next =
      *std::ranges::min_element(footholds_, {}, [&](const Foothold& it) { return TurnOrder(it, most_edges_); });
  ++next.tries;
  ++tries_without_gain_;
  return next;
}

std::optional<size_t> Climb::Find(uint64_t place, RunDepth progress) const {
  const auto found = std::ranges::find_if(
      footholds_, [&](const Foothold& it) { return it.place == place && it.progress.edges == progress.edges; });
  return found == footholds_.end() ? std::nullopt : std::optional<size_t>(found - footholds_.begin());
}

bool Climb::Wants(const Case& bound_case, uint64_t place, RunDepth progress, bool sidestep) const {
  const std::optional<size_t> index = Find(place, progress);
  if (!index) {
    // One place is reached by many paths that differ only in trifles, so only its deepest few are kept.
    constexpr ptrdiff_t kFootholdsPerPlace = 3;
    const auto deeper = [&](const Foothold& it) { return it.progress.edges >= progress.edges; };
    const auto deeper_here = [&](const Foothold& it) { return it.place == place && deeper(it); };
    return std::ranges::count_if(footholds_, deeper_here) < kFootholdsPerPlace &&
           static_cast<size_t>(std::ranges::count_if(footholds_, deeper)) < kMaxFootholds;
  }
  const Foothold& held = footholds_[*index];
  if (!held.clues) return true;
  if (progress.matches < held.progress.matches || (progress.matches == held.progress.matches && !sidestep))
    return false;
  return TensorsIn(bound_case) <= std::max(TensorsIn(held.test_case), kManyTensors) &&
         SizeBits(bound_case) <= std::max(SizeBits(held.test_case), kMaxSidestepBits);
}

void Climb::Keep(Foothold foothold) {
  const std::optional<size_t> index = Find(foothold.place, foothold.progress);
  const bool is_better = index && foothold.progress.matches > footholds_[*index].progress.matches;
  const bool gains = foothold.progress.edges > most_edges_ || (is_better && foothold.progress.edges == most_edges_);
  if (gains && !footholds_.empty()) {
    tries_without_gain_ = 0;
    if (patience_ && KeepsAChoice()) patience_ = std::max(*patience_, kPatienceAfterGain);
  }
  most_edges_ = std::max(most_edges_, foothold.progress.edges);
  if (index) {
    foothold.tries = is_better ? footholds_[*index].tries / 2 : footholds_[*index].tries;
    footholds_[*index] = std::move(foothold);
  } else if (footholds_.size() < kMaxFootholds) {
    footholds_.push_back(std::move(foothold));
  } else {
    *std::ranges::min_element(footholds_, {}, [](const Foothold& it) { return it.progress.edges; }) =
        std::move(foothold);
  }
}

}  // namespace tilecheck

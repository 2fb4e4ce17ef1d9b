#include "fuzzers/generation/climb.h"

#include <algorithm>

#include "fuzzers/generation/choices.h"
#include "fuzzers/generation/pace.h"
#include "harness/contract/relations/relation.h"

namespace tilecheck {
namespace {

constexpr size_t kMaxFootholds = 96;
// A sidestep may not grow a case past 2^26 elements, or there is no room left for the sizes that later checks demand.
constexpr int kMaxSidestepBits = 26;
// A climb that has gained is more likely to gain again than one that never has.
constexpr uint32_t kPatienceAfterGain = 200;

// Whether two cases give the same inputs at the same ranks, in the same mode.
bool HaveOneForm(const Case& one, const Case& other) {
  const auto form = [](const Port& port) {
    return port.tensors.empty() ? std::pair(Format::kRESERVED, size_t{0})
                                : std::pair(port.tensors[0].format, port.tensors[0].shape.size());
  };
  return std::ranges::equal(one.inputs, other.inputs, {}, form, form) && ModeOf(one) == ModeOf(other);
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

void Climb::GiveUpAfter(uint32_t patience) {
  patience_ = patience;
  tries_without_gain_ = 0;
}

bool Climb::Allows(const Case& bound_case) const {
  return !kept_ || ChoicesOf(bound_case)[kept_->first] == kept_->second;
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
  // A climb from an accepted case starts with a form that mostly passes the later checks, and must not wander off it.
  if (kept_ && progress.matches == held.progress.matches && !HaveOneForm(bound_case, held.test_case)) return false;
  return TensorsIn(bound_case) <= std::max(TensorsIn(held.test_case), kManyTensors) &&
         SizeBits(bound_case) <= std::max(SizeBits(held.test_case), kMaxSidestepBits);
}

void Climb::Keep(Foothold foothold) {
  const std::optional<size_t> index = Find(foothold.place, foothold.progress);
  const bool is_better = index && foothold.progress.matches > footholds_[*index].progress.matches;
  const bool gains = foothold.progress.edges > most_edges_ || (is_better && foothold.progress.edges == most_edges_);
  if (gains && !footholds_.empty()) {
    tries_without_gain_ = 0;
    ++gains_;
    if (patience_ && kept_) patience_ = std::max(*patience_, kPatienceAfterGain);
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

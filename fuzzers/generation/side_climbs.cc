#include "fuzzers/generation/side_climbs.h"

#include <algorithm>

#include "fuzzers/generation/choices.h"
#include "harness/contract/relations/relation.h"

namespace tilecheck {
namespace {

// Attributes select whole kernels, so they get the larger share of the runs.
constexpr double kAttributeClimbShare = 0.1;
constexpr double kInputClimbShare = 0.05;
// How many tries in a row a climb may make without gain.
constexpr uint32_t kShortPatience = 6;
constexpr uint32_t kLongPatience = 30;
constexpr uint32_t kMaxPatience = 400;
constexpr size_t kMaxUnfinishedClimbs = 64;

uint64_t ModeId(const Case& bound_case) { return std::hash<std::string>()(ModeOf(bound_case)); }

// A string that the operator was never seen to look for is most likely none of its modes.
bool IsUnknownWord(const GeneratorContext& context, const Case& bound_case, size_t attribute) {
  const auto* word = std::get_if<std::string>(&bound_case.attrs[attribute].value);
  return word != nullptr && (attribute >= context.compared_words.size() ||
                             std::ranges::count(context.compared_words[attribute], *word) == 0);
}

}  // namespace

void SideClimbs::CountRun(const Climb* climb) {
  runs_for_attributes_ += kAttributeClimbShare;
  runs_for_inputs_ += kInputClimbShare;
  if (climb != nullptr && climb == current_ && current_budget_ != nullptr) --*current_budget_;
}

void SideClimbs::NoteAccepted(const Case& accepted, const Climb* climb) {
  const uint64_t mode = ModeId(accepted);
  const std::vector<uint64_t> choices = ChoicesOf(accepted);
  for (size_t i = 0; i < choices.size(); ++i) reached_.insert(KeyOf(mode, i, choices[i]));
  if (climb == nullptr || climb != current_) return;
  if (current_ != &short_climb_) unfinished_.erase(current_goal_);
  current_ = nullptr;
}

Climb* SideClimbs::StartLong(GeneratorContext& context, const Case& rejected, const Case& parent, uint64_t place) {
  const uint64_t mode = ModeId(rejected);
  const std::vector<uint64_t> choices = ChoicesOf(rejected);
  const std::vector<uint64_t> before = ChoicesOf(parent);
  size_t index = 0;
  const auto goal = [&] { return KeyOf(mode, index, choices[index]); };
  while (index < choices.size() && (choices[index] == before[index] || reached_.contains(goal()))) ++index;
  if (index == choices.size()) return nullptr;

  const bool is_attribute = index < rejected.attrs.size();
  double& budget = is_attribute ? runs_for_attributes_ : runs_for_inputs_;
  // All unknown words fail in one place, and count as one goal.
  uint32_t& attempts =
      attempts_[is_attribute && IsUnknownWord(context, rejected, index) ? KeyOf(place, index) : goal()];
  const double rarity = 1.0 + attempts;
  if (budget <= 0 || !context.chooser.Chance(1 / (rarity * rarity))) return nullptr;
  ++attempts;
  current_budget_ = &budget;
  current_goal_ = goal();
  // The climb that has come least far has least to lose.
  if (unfinished_.size() >= kMaxUnfinishedClimbs && !unfinished_.contains(current_goal_)) {
    unfinished_.erase(std::ranges::min_element(unfinished_, {}, [](const auto& it) { return it.second.Gains(); }));
  }
  Climb& climb = unfinished_.try_emplace(current_goal_, index, choices[index]).first->second;
  climb.GiveUpAfter(std::min(kLongPatience * attempts, kMaxPatience));
  return &climb;
}

Climb* SideClimbs::Start(GeneratorContext& context, const Case& rejected, const Case& parent, uint64_t place,
                         bool is_new) {
  current_budget_ = nullptr;
  current_ =
      std::max(runs_for_attributes_, runs_for_inputs_) > 0 ? StartLong(context, rejected, parent, place) : nullptr;
  if (current_ != nullptr) return current_;
  if (!is_new && !context.chooser.Chance(context.chooser.cautious ? 0.02 : 0.15)) return nullptr;
  short_climb_ = {};
  short_climb_.GiveUpAfter(kShortPatience);
  return current_ = &short_climb_;
}

}  // namespace tilecheck

#include "fuzzers/generation/surroundings.h"

#include <algorithm>

namespace tilecheck {
namespace {

constexpr double kOtherRouteShare = 0.15;
constexpr double kOtherSettingShare = 0.1;
/// A group's name is a string attribute, and the search makes any number of those.
constexpr size_t kMostNames = 16;

constexpr int64_t kGroupSizes[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 3, 6, 12, 24, 48, 144, 288, 384};
constexpr const char* kSizeValues[] = {"1", "2", "16", "100", "200", "512", "1024", "4096"};
constexpr const char* kSwitchValues[] = {"0", "1", "2", "3"};
constexpr const char* kTruthValues[] = {"true", "false"};

template <class Items>
const auto& AnyOf(Chooser& chooser, const Items& items) {
  return *std::next(std::begin(items), chooser.Between(0, std::ssize(items) - 1));
}

bool NameHasAny(std::string_view name, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

// Only values that a user would set: text where a number belongs, or a size of 0, would blame the operator for a typo.
const char* ValueFor(Chooser& chooser, const std::string& name) {
  if (NameHasAny(name, {"SIZE", "NUM", "COUNT", "LEN", "BYTES", "LIMIT", "MAX", "MIN"}))
    return AnyOf(chooser, kSizeValues);
  const bool may_be_word = NameHasAny(name, {"DETERMINISTIC"}) && chooser.Chance(0.5);
  return may_be_word ? AnyOf(chooser, kTruthValues) : AnyOf(chooser, kSwitchValues);
}

}  // namespace

void Surroundings::Observe(const Outcome& outcome) {
  for (const std::string& name : outcome.variables_read) {
    if (variables_.size() < kMostNames && !NameHasAny(name, {"PATH", "HOME", "_DIR", "_FILE"})) variables_.insert(name);
  }
  // The groups of the latest call that had any are likeliest to be those of the next.
  if (!outcome.groups_read.empty()) groups_ = {outcome.groups_read.begin(), outcome.groups_read.end()};
}

void Surroundings::Vary(Chooser& chooser, Case& test_case) const {
  if (calls_.routes.size() > 1 && chooser.Chance(kOtherRouteShare)) test_case.route = AnyOf(chooser, calls_.routes);
  if (!test_case.route || !calls_.Has(*test_case.route)) test_case.route = calls_.routes.front();
  if (calls_.routes.size() == 1 && calls_.routes[0] == Route::kGraph) test_case.route.reset();

  if (!groups_.empty() && chooser.Chance(kOtherSettingShare)) {
    if (groups_.size() == 1 || test_case.group_sizes.size() >= kMostNames) test_case.group_sizes.clear();
    test_case.group_sizes[groups_.size() == 1 ? kEveryGroup : AnyOf(chooser, groups_)] = AnyOf(chooser, kGroupSizes);
  }
  if (!variables_.empty() && chooser.Chance(kOtherSettingShare)) {
    const std::string& name = AnyOf(chooser, variables_);
    const bool was_set = test_case.environment.erase(name) != 0;
    if (!was_set || chooser.Chance(0.5)) test_case.environment[name] = ValueFor(chooser, name);
  }
}

std::vector<Case> WithPlainerSurroundings(const Case& test_case) {
  std::vector<Case> plainer;
  for (const auto& [name, value] : test_case.environment) plainer.emplace_back(test_case).environment.erase(name);
  for (const auto& [name, size] : test_case.group_sizes) plainer.emplace_back(test_case).group_sizes.erase(name);
  return plainer;
}

}  // namespace tilecheck

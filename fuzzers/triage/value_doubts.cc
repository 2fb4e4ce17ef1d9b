// Doubts about the values of attributes and constants.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fuzzers/generation/number_lists.h"
#include "fuzzers/triage/doubts.h"

namespace tilecheck {
namespace {

// No check of a range lets this through, and it still fits the 32 bits that many operators read.
constexpr int64_t kFarValue = (int64_t{1} << 31) - 2;
// A number in a list may be a size, so only one beyond any model's is doubted.
constexpr int64_t kLargestOrdinaryElement = int64_t{1} << 24;
constexpr size_t kMostValuesTried = 8;

// One integer attribute, list attribute or constant of a case.
class ValueOfCase {
 public:
  ValueOfCase(const Case& bound_case, NumberList list) : case_(bound_case), list_(std::move(list)) {}

  const Dims& Numbers() const { return list_.values; }
  bool IsScalar() const { return list_.kind == ListKind::kIntegerAttr; }
  const std::string& Name() const {
    return list_.kind == ListKind::kConstant ? case_.inputs[list_.owner].name : case_.attrs[list_.owner].name;
  }

  /// The case with each of these in place of the value, as far as it can hold them.
  std::vector<Case> WithEach(const std::vector<Dims>& alternatives) const {
    std::vector<Case> cases;
    for (const Dims& numbers : alternatives) {
      std::vector<NumberList> lists = {list_};
      lists[0].values = numbers;
      lists[0].changed = true;
      if (Case changed = case_; StoreNumberLists(lists, changed)) cases.push_back(std::move(changed));
    }
    return cases;
  }

  /// The OpDef's default, and the values of the given calls.
  std::vector<Dims> KnownValues(const Knowledge& knowledge) const {
    std::vector<Dims> known;
    const auto add = [&](const Dims& numbers) {
      if (std::ranges::count(known, numbers) == 0) known.push_back(numbers);
    };
    const auto& defaults = knowledge.relations.defaults;
    if (list_.kind != ListKind::kConstant && list_.owner < defaults.size() && defaults[list_.owner]) {
      if (const auto* number = std::get_if<int64_t>(&*defaults[list_.owner])) add({*number});
      if (const auto* numbers = std::get_if<Dims>(&*defaults[list_.owner])) add(*numbers);
    }
    for (const Case& call : knowledge.given) {
      for (const NumberList& list : NumberListsOf(call)) {
        if (list.Id() == list_.Id()) add(list.values);
      }
    }
    return known;
  }

 private:
  Case case_;
  NumberList list_;
};

bool VanishesInAny(FaultTrial& trial, const std::vector<Case>& cases) {
  return std::ranges::any_of(cases, [&](const Case& changed) { return trial.FaultVanishes(changed); });
}

bool IsRefusedInAll(FaultTrial& trial, const std::vector<Case>& cases) {
  return !cases.empty() && std::ranges::all_of(cases, [&](const Case& changed) { return trial.IsRefused(changed); });
}

// 1, and the dims of the inputs, which attributes often repeat.
std::vector<Dims> NaturalValues(const Case& bound_case) {
  std::vector<Dims> values = {{1}};
  ForEachTensor(bound_case.inputs, [&](const Tensor& tensor) {
    for (const int64_t dim : tensor.OriginShape()) {
      if (values.size() < kMostValuesTried && std::ranges::count(values, Dims{dim}) == 0) values.push_back({dim});
    }
  });
  return values;
}

// An operator that refuses a far value on the same side has a check there, and its author has let this value through.
// A positive value whose two neighbours are both free of the fault is one that the code singles out.
std::optional<Doubt> DoubtScalar(FaultTrial& trial, const ValueOfCase& value, std::vector<Dims> alternatives) {
  const int64_t number = value.Numbers()[0];
  if (IsRefusedInAll(trial,
                     value.WithEach({{number > 0 ? std::max(number, kFarValue) : std::min(number, -kFarValue)}})))
    return std::nullopt;
  if (number > 0 && number < kFarValue && VanishesInAny(trial, value.WithEach({{number - 1}})) &&
      VanishesInAny(trial, value.WithEach({{number + 1}}))) {
    return std::nullopt;
  }
  std::ranges::copy(NaturalValues(trial.Current()), std::back_inserter(alternatives));
  if (!VanishesInAny(trial, value.WithEach(alternatives))) return std::nullopt;
  return Doubt{"the value of " + value.Name(),
               fmt::format("Do real calls always avoid `{}` = {} on such tensors?", value.Name(), number)};
}

// Ordinary positive numbers are taken as they come. Each other sort is doubted if no known value has it, the operator
// has no check for it, and the fault goes away without it.
std::optional<Doubt> DoubtList(FaultTrial& trial, const ValueOfCase& value, const std::vector<Dims>& known) {
  struct OddSort {
    bool (*includes)(int64_t);
    int64_t far_value;
    const char* always;
  };
  constexpr OddSort kOddSorts[] = {
      {[](int64_t number) { return number < 0; }, -kFarValue, "at least 0"},
      {[](int64_t number) { return number > kLargestOrdinaryElement; }, kFarValue, "at most 2^24"},
      {[](int64_t number) { return number == 0; }, -kFarValue, "other than 0"}};
  const FindingKind kind = trial.Fault().kind;
  const bool may_come_of_zero = kind == FindingKind::kDivisionByZero || kind == FindingKind::kHang;
  const Dims& numbers = value.Numbers();
  for (const OddSort& sort : kOddSorts) {
    const auto holds_one = [&](const Dims& list) { return std::ranges::any_of(list, sort.includes); };
    if (!holds_one(numbers) || std::ranges::any_of(known, holds_one) || (sort.includes(0) && !may_come_of_zero))
      continue;
    const auto replaced_by = [&](int64_t replacement) {
      Dims changed = numbers;
      std::ranges::replace_if(changed, sort.includes, replacement);
      return value.WithEach({changed});
    };
    if (trial.AdoptIfFaultStays(replaced_by(1))) return std::nullopt;
    if (IsRefusedInAll(trial, replaced_by(sort.far_value))) continue;
    return Doubt{"the value of " + value.Name(),
                 fmt::format("Is every element of `{}` always {}?", value.Name(), sort.always)};
  }
  if (std::ranges::count(known, numbers.size(), &Dims::size) != 0) return std::nullopt;
  // A list that is shorter than the operator expects is read past its end.
  std::vector<Dims> longer;
  for (size_t length = numbers.size() + 1; length <= kMostValuesTried; ++length) {
    longer.emplace_back(numbers).resize(length, 1);
  }
  const bool was_read_past_its_end = kind == FindingKind::kMemory || kind == FindingKind::kNull ||
                                     kind == FindingKind::kCrash || kind == FindingKind::kDivisionByZero;
  if (!was_read_past_its_end || !VanishesInAny(trial, value.WithEach(longer))) return std::nullopt;
  return Doubt{"the length of " + value.Name(),
               fmt::format("Does `{}` always have more than {} elements?", value.Name(), numbers.size())};
}

}  // namespace

std::optional<Doubt> DoubtValues(FaultTrial& trial, const Knowledge& knowledge) {
  // A repair changes the case, so the lists are taken from it anew each time.
  for (size_t index = 0;; ++index) {
    const std::vector<NumberList> lists = NumberListsOf(trial.Current());
    if (index >= lists.size()) return std::nullopt;
    if (lists[index].IsShape()) continue;
    const ValueOfCase value(trial.Current(), lists[index]);
    std::vector<Dims> known = value.KnownValues(knowledge);
    if (std::ranges::count(known, value.Numbers()) != 0) continue;
    const std::vector<Dims> tried(known.begin(),
                                  known.begin() + std::min(std::ssize(known), ptrdiff_t{kMostValuesTried}));
    if (trial.AdoptIfFaultStays(value.WithEach(tried))) continue;
    if (auto doubt = value.IsScalar() ? DoubtScalar(trial, value, tried) : DoubtList(trial, value, known)) return doubt;
  }
}

}  // namespace tilecheck

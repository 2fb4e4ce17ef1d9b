// Doubts about list attributes and constants.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fuzzers/generation/number_lists.h"
#include "fuzzers/generation/restore.h"
#include "fuzzers/triage/doubts.h"
#include "harness/files/json.h"

namespace tilecheck {
namespace {

// No check of a range lets this through, and it still fits the 32 bits that many operators read.
constexpr int64_t kFarValue = (int64_t{1} << 31) - 2;
// A number in a list may be a size, so only one beyond any model's is doubted.
constexpr int64_t kLargestOrdinaryElement = int64_t{1} << 24;
constexpr size_t kMostValuesTried = 8;

// One list attribute or constant of a case.
class ValueOfCase {
 public:
  ValueOfCase(const Case& bound_case, NumberList list) : case_(bound_case), list_(std::move(list)) {}

  const Dims& Numbers() const { return list_.values; }
  bool IsConstant() const { return list_.kind == ListKind::kConstant; }
  /// The expression for its length.
  std::string Length() const { return Name() + (IsConstant() ? ".elements" : ".length"); }
  /// A line that holds each element to a rule.
  std::string LineForElements(const Json& rule) const {
    const std::string group = fmt::format("*{}_elements", Name());
    const Json whole = {{Name(), {{IsConstant() ? "values" : "elements", {group}}}}};
    return CompactJson({{IsConstant() ? "inputs" : "attrs", whole}, {"sizes", {{group, {{"dims", rule}}}}}});
  }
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

// Ordinary positive numbers are taken as they come. Each other sort is doubted if no known value has it, the operator
// has no check for it, and the fault goes away without it.
std::optional<Doubt> DoubtElements(FaultTrial& trial, const ValueOfCase& value, const std::vector<Dims>& known) {
  struct OddSort {
    bool (*includes)(int64_t);
    int64_t far_value;
    contracts::Interval without;
  };
  int64_t least_known = 0;
  for (const Dims& list : known) least_known = std::min(least_known, list.empty() ? 0 : std::ranges::min(list));
  const OddSort odd_sorts[] = {{[](int64_t number) { return number < 0; }, -kFarValue, {0, INT64_MAX}},
                               {[](int64_t number) { return number > kLargestOrdinaryElement; },
                                kFarValue,
                                {least_known, kLargestOrdinaryElement}},
                               {[](int64_t number) { return number == 0; }, -kFarValue, {1, INT64_MAX}}};
  const FindingKind kind = trial.Fault().kind;
  const bool may_come_of_zero = kind == FindingKind::kDivisionByZero || kind == FindingKind::kHang;
  const Dims& numbers = value.Numbers();
  for (const OddSort& sort : odd_sorts) {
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
    const auto [least, greatest] = sort.without;
    Json rule = {{"min", least}};
    if (greatest != INT64_MAX) rule["max"] = greatest;
    const std::string range =
        greatest == INT64_MAX ? fmt::format("at least {}", least) : fmt::format("from {} to {}", least, greatest);
    return Doubt{"the value of " + value.Name(),
                 {fmt::format("Is every element of `{}` always {}?", value.Name(), range),
                  value.LineForElements(rule),
                  value.LineForElements({{"min", std::min(least_known, std::ranges::min(numbers))}}),
                  {value.Name()}}};
  }
  return std::nullopt;
}

// A list that is shorter than the operator expects is read past its end.
std::optional<Doubt> DoubtLength(FaultTrial& trial, const ValueOfCase& value, const std::vector<Dims>& known) {
  using enum FindingKind;
  const FindingKind kind = trial.Fault().kind;
  const bool may_be_read_past_its_end = kind == kMemory || kind == kNull || kind == kCrash || kind == kDivisionByZero;
  if (!may_be_read_past_its_end || std::ranges::count(known, value.Numbers().size(), &Dims::size) != 0)
    return std::nullopt;
  for (Dims longer = value.Numbers(); longer.size() < kMostValuesTried;) {
    longer.push_back(1);
    if (!VanishesInAny(trial, value.WithEach({longer}))) continue;
    return Doubt{
        "the length of " + value.Name(),
        AssumeCondition(fmt::format("Does `{}` always have at least {} elements?", value.Name(), longer.size()),
                        fmt::format("{} >= {}", value.Length(), longer.size()), {value.Name()})};
  }
  return std::nullopt;
}

// Without InferShape an output's shape is a guess, while a list may say how large the output really is. Then the
// numbers in the list cannot be larger than any output that fits the device.
std::optional<Doubt> DoubtSizeOfOutput(FaultTrial& trial, const Knowledge& knowledge, const ValueOfCase& value) {
  const Term output{Term::Owner::kOutput, 0};
  const Port* data = LeadingInput(trial.Current());
  if (value.IsConstant() || data == nullptr || TensorOf(output, trial.Current()) == nullptr || trial.IsTied(output) ||
      trial.Signature().has_infer_shape || value.Numbers().empty() || std::ranges::min(value.Numbers()) < 1) {
    return std::nullopt;
  }
  const std::vector<std::string> names = {NameOf(output, trial.Current()), value.Name()};
  std::vector<std::string> dims;
  for (size_t i = 0; i + value.Numbers().size() < data->tensors[0].OriginShape().size(); ++i) {
    dims.push_back(fmt::format("{}.shape[{}]", data->name, i));
  }
  for (size_t i = 0; i < value.Numbers().size(); ++i) dims.push_back(fmt::format("{}[{}]", value.Name(), i));
  const Assumption assumption{fmt::format("Does `{}` always have the shape [{}]?", names[0], fmt::join(dims, ", ")),
                              CompactJson({{"outputs", {{names[0], {{"shape", dims}}}}}}),
                              CompactJson({{"occurs", {names[0] + ".elements >= 0"}}}), names};
  if (!SetsTheCaseApart(trial, knowledge, assumption)) return std::nullopt;
  if (!VanishesInAny(trial, value.WithEach({Dims(value.Numbers().size(), 1)}))) return std::nullopt;
  Dims shape = data->tensors[0].OriginShape();
  shape.resize(dims.size() - value.Numbers().size());
  shape.insert(shape.end(), value.Numbers().begin(), value.Numbers().end());
  Case sized = trial.Current();
  if (SetShape(output, shape, sized) && trial.AdoptIfFaultStays({sized})) return std::nullopt;
  return Doubt{"the shape of " + names[0], assumption};
}

}  // namespace

std::optional<Doubt> DoubtLists(FaultTrial& trial, const Knowledge& knowledge) {
  // A repair changes the case, so the lists are taken from it anew each time.
  for (size_t index = 0;; ++index) {
    const std::vector<NumberList> lists = NumberListsOf(trial.Current());
    if (index >= lists.size()) return std::nullopt;
    if (lists[index].IsShape() || lists[index].kind == ListKind::kIntegerAttr) continue;
    if (auto doubt = DoubtSizeOfOutput(trial, knowledge, {trial.Current(), lists[index]})) return doubt;
    const ValueOfCase value(trial.Current(), lists[index]);
    const Term owner{value.IsConstant() ? Term::Owner::kInput : Term::Owner::kAttribute,
                     static_cast<uint32_t>(lists[index].owner)};
    if (value.IsConstant() ? trial.HasSettledContents(owner) : trial.IsSettled(owner)) continue;
    std::vector<Dims> known = value.KnownValues(knowledge);
    if (std::ranges::count(known, value.Numbers()) != 0) continue;
    known.resize(std::min(known.size(), kMostValuesTried));
    if (trial.AdoptIfFaultStays(value.WithEach(known))) continue;
    known = value.KnownValues(knowledge);
    if (auto doubt = trial.IsSettled(owner) ? std::nullopt : DoubtLength(trial, value, known)) return doubt;
    if (auto doubt = DoubtElements(trial, value, known)) return doubt;
  }
}

}  // namespace tilecheck

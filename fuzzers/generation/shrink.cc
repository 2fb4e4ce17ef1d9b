#include "fuzzers/generation/shrink.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "fuzzers/generation/number_lists.h"
#include "fuzzers/generation/surroundings.h"

namespace tilecheck {
namespace {

// A case with long lists or constants gets those shortened before its other values have a turn.
constexpr size_t kMaxValueGroups = 24;

// One step, which is made only if its turn comes. It returns false if it does not apply.
using Step = std::function<bool(Case&)>;

template <class Edit>
Step EditLists(Edit edit) {
  return [edit](Case& test_case) {
    std::vector<NumberList> lists = NumberListsOf(test_case);
    for (NumberList& list : lists) edit(list);
    return StoreNumberLists(lists, test_case);
  };
}

Step ShortenLists(size_t from, size_t to, bool with_constants) {
  return [=](Case& test_case) {
    for (auto* ports : {&test_case.inputs, &test_case.outputs}) {
      for (Port& port : *ports) {
        if (port.is_list && port.tensors.size() == from) port.tensors.resize(to);
      }
    }
    return EditLists([=](NumberList& list) {
      if (list.kind == ListKind::kIntegerAttr && list.values[0] == static_cast<int64_t>(from)) {
        list.Set(0, static_cast<int64_t>(to));
      } else if (with_constants && !list.IsShape() && list.values.size() == from) {
        list.values.resize(to);
        list.changed = true;
      }
    })(test_case);
  };
}

void AddPortSteps(const Case& test_case, const OpSignature& signature, std::vector<Step>& steps) {
  std::set<size_t> lengths;
  for (const auto side : {&Case::inputs, &Case::outputs}) {
    const std::vector<PortSpec>& specs = side == &Case::inputs ? signature.inputs : signature.outputs;
    for (size_t i = 0; i < (test_case.*side).size(); ++i) {
      const Port& port = (test_case.*side)[i];
      if (port.is_list && port.tensors.size() > 1) lengths.insert(port.tensors.size());
      if (i >= specs.size() || specs[i].presence != Presence::kOptional || port.tensors.empty()) continue;
      steps.emplace_back([=](Case& smaller) { return (smaller.*side)[i].tensors.clear(), true; });
    }
  }
  for (const size_t from : lengths) {
    for (const size_t to : std::set<size_t>{1, from / 2, from - 1 - from / 8, from - 1}) {
      for (const bool with_constants : {true, false}) steps.push_back(ShortenLists(from, to, with_constants));
    }
  }
}

void AddRankSteps(const std::vector<NumberList>& lists, std::vector<Step>& steps) {
  std::set<size_t, std::greater<>> lengths;
  for (const NumberList& list : lists) lengths.insert(list.values.size());
  for (const size_t length : lengths) {
    for (size_t at = 0; length > 1 && at < std::min(length, kMaxRank); ++at) {
      for (const bool only_shapes : {false, true}) {
        steps.push_back(EditLists([=](NumberList& list) {
          const size_t width = list.values.size() == length ? 1 : 2;
          if (list.values.size() != length * width || (list.IsShape() ? width == 2 : only_shapes)) return;
          const auto first = list.values.begin() + static_cast<ptrdiff_t>(at * width);
          list.values.erase(first, first + static_cast<ptrdiff_t>(width));
          list.changed = true;
        }));
      }
    }
  }
}

std::set<int64_t> SmallerThan(int64_t value, StepSize step_size = StepSize::kCoarse) {
  if (value < 0) return {value / 2, 1};
  const auto power = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(value)));
  std::set<int64_t> smaller{0, 1, 2, power, value / 1024, value / 16, value / 2, value - value / 4, value - value / 16};
  if (value <= 256) smaller.insert(value - 1);
  for (int64_t step = power; step_size == StepSize::kFine && step > 0; step /= 2) smaller.insert(value - step);
  smaller.erase(smaller.lower_bound(value), smaller.end());
  return smaller;
}

void AddValueSteps(const std::vector<NumberList>& lists, StepSize step_size, std::vector<Step>& steps) {
  // A value, and how far from its list's end it stands; 0 for anywhere.
  std::set<std::pair<int64_t, size_t>> groups;
  for (const NumberList& list : lists) {
    for (size_t i = 0; i < list.values.size() && groups.size() < 2 * kMaxValueGroups; ++i) {
      if (list.values[i] == 0 || (list.values[i] == 1 && list.IsShape())) continue;
      groups.insert({{list.values[i], 0}, {list.values[i], list.values.size() - i}});
    }
  }
  for (const auto& [value, from_end] : groups) {
    const auto places = std::ranges::count(groups, value, &std::pair<int64_t, size_t>::first);
    if (from_end != 0 && places == 2) continue;
    for (const int64_t smaller : SmallerThan(value, step_size)) {
      steps.push_back(EditLists([value, from_end, smaller](NumberList& list) {
        for (size_t i = 0; i < list.values.size() && (smaller != 0 || !list.IsShape()); ++i) {
          if (list.values[i] == value && (from_end == 0 || list.values.size() - i == from_end)) list.Set(i, smaller);
        }
      }));
    }
  }
}

// A dim may equal an attribute or a constant by chance. These steps shrink it without them.
void AddDimOnlySteps(const std::vector<NumberList>& lists, std::vector<Step>& steps) {
  std::set<int64_t> shared;
  for (const NumberList& list : lists) {
    if (list.IsShape() || list.values.size() > kMaxRank) continue;
    for (const int64_t value : list.values) {
      const auto has_dim = [&](const NumberList& it) {
        return it.IsShape() && std::ranges::count(it.values, value) != 0;
      };
      if (value > 1 && std::ranges::any_of(lists, has_dim)) shared.insert(value);
    }
  }
  for (const int64_t value : shared) {
    for (const int64_t smaller : SmallerThan(value)) {
      steps.push_back(EditLists([value, smaller](NumberList& list) {
        for (size_t i = 0; i < list.values.size() && smaller != 0 && list.IsShape(); ++i) {
          if (list.values[i] == value) list.Set(i, smaller);
        }
      }));
    }
  }
}

std::vector<Step> StepsFor(const Case& test_case, const OpSignature& signature,
                           StepSize step_size = StepSize::kCoarse) {
  std::vector<Step> steps;
  AddPortSteps(test_case, signature, steps);
  steps.emplace_back([](Case& smaller) { return smaller.deterministic = smaller.deterministic_level = 0, true; });
  for (size_t i = 0; i < std::min(signature.attrs.size(), test_case.attrs.size()); ++i) {
    const std::optional<AttrValue>& fallback = signature.attrs[i].default_value;
    if (!fallback || signature.attrs[i].name != test_case.attrs[i].name) continue;
    if (IsCountName(signature.attrs[i].name)) continue;
    steps.emplace_back([i, &fallback](Case& smaller) { return smaller.attrs[i].value = *fallback, true; });
  }
  const std::vector<NumberList> lists = NumberListsOf(test_case);
  AddRankSteps(lists, steps);
  AddValueSteps(lists, step_size, steps);
  AddDimOnlySteps(lists, steps);
  return steps;
}

// Attributes at their default are the simplest, whatever their value.
std::pair<size_t, double> Measure(const Case& test_case, const OpSignature& signature) {
  size_t unusual = 0;
  for (size_t i = 0; i < std::min(signature.attrs.size(), test_case.attrs.size()); ++i) {
    const std::optional<AttrValue>& fallback = signature.attrs[i].default_value;
    unusual += fallback && *fallback != test_case.attrs[i].value ? 1 : 0;
  }
  return {unusual, Complexity(test_case)};
}

size_t RankMismatches(const Case& test_case) {
  size_t count = 0;
  ForEachTensor(test_case.inputs, [&](const Tensor& tensor) {
    count += RankOf(tensor.format).value_or(tensor.shape.size()) != tensor.shape.size() ? 1 : 0;
  });
  return count;
}

// Dropping a dim must not part an empty input from the outputs that are empty for its sake.
bool FillsOutputOfEmptyInput(const Case& test_case) {
  bool empty_input = false;
  bool filled_output = false;
  ForEachTensor(test_case.inputs,
                [&](const Tensor& tensor) { empty_input |= !tensor.value && ElementCount(tensor.shape) == 0; });
  ForEachTensor(test_case.outputs, [&](const Tensor& tensor) {
    filled_output |= !tensor.infer_shape && !tensor.is_null && ElementCount(tensor.shape) != 0;
  });
  return empty_input && filled_output;
}

std::optional<Case> Take(const Step& step, const Case& test_case, const OpSignature& signature,
                         const FollowStep& follow) {
  Case smaller = test_case;
  if (!step(smaller) || smaller == test_case || (follow && !follow(smaller, test_case))) return std::nullopt;
  smaller.real_call = false;
  smaller.generated = true;
  if (RankMismatches(smaller) > RankMismatches(test_case) ||
      (FillsOutputOfEmptyInput(smaller) && !FillsOutputOfEmptyInput(test_case)) ||
      Measure(smaller, signature) >= Measure(test_case, signature)) {
    return std::nullopt;
  }
  return smaller;
}

}  // namespace

double Complexity(const Case& bound_case) {
  auto total = static_cast<double>(4 * (TensorCount(bound_case.inputs) + TensorCount(bound_case.outputs)));
  for (const NumberList& list : NumberListsOf(bound_case)) {
    for (const int64_t value : list.values) {
      total += (value < 0 ? 2.5 : 2) + std::log2(1 + std::abs(static_cast<double>(value)));
    }
  }
  return total + (bound_case.deterministic != 0 ? 1 : 0);
}

FollowStep StayInside(const BoundContract& contract) {
  if (contract.Empty()) return {};
  return [&contract](Case& after, const Case& before) {
    return !contract.Match(before).IsInside() || contract.FitSimply(after, &before);
  };
}

std::vector<Case> ShrinkCandidates(const Case& bound_case, const OpSignature& signature, const FollowStep& follow,
                                   StepSize step_size) {
  std::vector<Case> candidates;
  for (const Step& step : StepsFor(bound_case, signature, step_size)) {
    auto smaller = Take(step, bound_case, signature, follow);
    if (smaller && std::ranges::count(candidates, *smaller) == 0) candidates.push_back(std::move(*smaller));
  }
  return candidates;
}

Case Shrink(Case bound_case, const OpSignature& signature, const std::function<bool(const Case&)>& still_fails,
            size_t max_attempts, const FollowStep& follow) {
  Case refused;
  for (bool progressed = true; progressed;) {
    progressed = false;
    std::vector<Step> steps = StepsFor(bound_case, signature);
    for (size_t next = 0; next < steps.size() && max_attempts > 0; ++next) {
      auto smaller = Take(steps[next], bound_case, signature, follow);
      if (!smaller || *smaller == refused) continue;
      --max_attempts;
      if (!still_fails(*smaller)) {
        refused = std::move(*smaller);
        continue;
      }
      bound_case = std::move(*smaller);
      steps = StepsFor(bound_case, signature);
      progressed = true;
    }
  }
  std::vector<Case> plainer = WithPlainerSurroundings(bound_case);
  for (size_t next = 0; next < plainer.size() && max_attempts > 0; --max_attempts) {
    plainer[next].generated = true;
    if (!still_fails(plainer[next++])) continue;
    bound_case = plainer[--next];
    plainer = WithPlainerSurroundings(bound_case);
  }
  return bound_case;
}

}  // namespace tilecheck

#include "harness/property/dim_matching.h"

#include <algorithm>

#include "harness/property/dim_nodes.h"

namespace tilecheck {

using internal::DimNode;

void DimMatching::Require(const Dim& dim, int64_t value) { equations_.push_back({&dim.Node(), value}); }

void DimMatching::Require(const Shape& shape, const Dims& dims) {
  shapes_.push_back({&shape, {dims.begin(), dims.end(), &arena_}});
}

std::optional<int64_t> DimMatching::Known(const DimNode& node) const {
  if (node.kind == DimNode::Kind::kConstant) return node.number;
  if (node.kind == DimNode::Kind::kEach) return std::nullopt;
  if (node.IsVariable()) return values_.contains(&node) ? std::optional(values_.at(&node)) : std::nullopt;
  const auto left = Known(node.operands[0].Node());
  const auto right = Known(node.operands[1].Node());
  return left && right ? std::optional(internal::Apply(node.kind, *left, *right)) : std::nullopt;
}

DimMatching::Progress DimMatching::Step(const Equation& equation) {
  const DimNode& node = *equation.node;
  const int64_t value = equation.value;
  if (const auto known = Known(node)) return *known == value ? Progress::kDone : Progress::kImpossible;
  if (node.IsVariable() || node.kind == DimNode::Kind::kEach) {
    if (node.IsVariable()) values_[&node] = value;
    variables_.push_back({node.IsVariable() ? &node : &node.operands[0].Node(), value});
    return Progress::kDone;
  }
  const auto left = Known(node.operands[0].Node());
  const auto other = left ? left : Known(node.operands[1].Node());
  if (!other) return Progress::kLater;
  const DimNode* unknown = &node.operands[left ? 1 : 0].Node();
  if (node.kind == DimNode::Kind::kSum)
    return Step({unknown, internal::Apply(DimNode::Kind::kDifference, value, *other)});
  if (node.kind == DimNode::Kind::kDifference)
    return Step({unknown, internal::Apply(left ? DimNode::Kind::kDifference : DimNode::Kind::kSum, *other, value)});
  if (*other == 0) return value == 0 ? Progress::kDone : Progress::kImpossible;
  if (*other == -1) return Step({unknown, internal::Apply(DimNode::Kind::kProduct, value, -1)});
  return value % *other == 0 ? Step({unknown, value / *other}) : Progress::kImpossible;
}

DimMatching::Progress DimMatching::Step(const ShapeEquation& equation) {
  const Shape& shape = *equation.shape;
  const auto& dims = equation.dims;
  ptrdiff_t known_rank = 0;
  int open_runs = 0;
  for (const Shape::Part& part : shape.parts) {
    const bool open = part.run && !runs_.contains(part.run.get());
    open_runs += open ? 1 : 0;
    known_rank += open ? 0 : part.run ? std::ssize(runs_[part.run.get()]) : 1;
  }
  if (open_runs > (shape.broadcast ? 0 : 1)) return Progress::kLater;
  const ptrdiff_t spare = std::ssize(dims) - known_rank;
  if (shape.broadcast ? spare > 0 : open_runs == 0 ? spare != 0 : spare < 0) return Progress::kImpossible;
  ptrdiff_t at = shape.broadcast ? spare : 0;
  const auto next = [&]() -> std::optional<int64_t> {
    const ptrdiff_t index = at++;
    if (index < 0 || (shape.broadcast && dims[static_cast<size_t>(index)] == 1)) return std::nullopt;
    return dims[static_cast<size_t>(index)];
  };
  for (const Shape::Part& part : shape.parts) {
    if (!part.run) {
      if (const auto value = next()) Require(part.dim, *value);
      continue;
    }
    const auto [run, open] = runs_.try_emplace(part.run.get());
    if (open) {
      Require(part.run->length, spare);
      run->second.assign(dims.begin() + at, dims.begin() + at + spare);
      for (const int64_t value : run->second) Require(part.dim, value);
    }
    for (const int64_t value : run->second) {
      if (next().value_or(value) != value) return Progress::kImpossible;
    }
  }
  return Progress::kDone;
}

bool DimMatching::Allows(const Equation& variable) const {
  const DimNode& node = *variable.node;
  if (node.kind == DimNode::Kind::kChoice) return std::ranges::find(node.choices, variable.value) != node.choices.end();
  const auto low = Known(node.operands[0].Node());
  const auto high = Known(node.operands[1].Node());
  return low && high && *low <= variable.value && variable.value <= *high &&
         variable.value % std::max<int64_t>(node.number, 1) == 0;
}

template <class T>
DimMatching::Progress DimMatching::StepAll(std::pmr::vector<T>& pending) {
  bool impossible = false;
  const size_t solved = std::erase_if(pending, [&](const T& equation) {
    const Progress progress = impossible ? Progress::kLater : Step(equation);
    impossible |= progress == Progress::kImpossible;
    return progress == Progress::kDone;
  });
  return impossible ? Progress::kImpossible : solved > 0 ? Progress::kDone : Progress::kLater;
}

bool DimMatching::Solve() {
  while (!shapes_.empty()) {
    if (StepAll(shapes_) != Progress::kDone) return false;
  }
  while (!equations_.empty()) {
    if (StepAll(equations_) != Progress::kDone) return false;
  }
  return std::ranges::all_of(variables_, [&](const Equation& variable) { return Allows(variable); });
}

}  // namespace tilecheck

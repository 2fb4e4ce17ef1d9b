#include "harness/contract/integer_problem.h"

#include <algorithm>
#include <numeric>

namespace tilecheck::contracts {
namespace {

// Conditions such as `a < b` and `b < a` narrow each other by one value at a time. Propagation stops after this many
// looks at each condition, and leaves the rest to the search, which halves intervals.
constexpr size_t kMaxLooksPerCondition = 64;

// The least and the greatest of the sorted choices that lie in `range`.
Interval ChoicesWithin(std::span<const int64_t> choices, Interval range) {
  const auto first = std::ranges::lower_bound(choices, range.low);
  const auto end = std::ranges::upper_bound(choices, range.high);
  return first < end ? Interval{*first, end[-1]} : Interval::Empty();
}

}  // namespace

void IntegerProblem::Clear() {
  nodes_.clear();
  requirements_.clear();
  uses_.clear();
  queue_.clear();
  trail_.clear();
  contradicted_ = false;
}

Term IntegerProblem::Add(const Node& node) {
  nodes_.push_back(node);
  return static_cast<Term>(nodes_.size() - 1);
}

Term IntegerProblem::AddComputed(const Node& node) {
  const bool is_constant = IsConstant(node.first) && (node.second == Term::kNone || IsConstant(node.second));
  return is_constant ? Add({.range = Compute(node)}) : Add(node);
}

Term IntegerProblem::Combine(Operation operation, Term left, Term right) {
  if (operation == Operation::kEqual && left == right && At(left).kind == Node::Kind::kVariable) return Constant(1);
  return AddComputed({.kind = Node::Kind::kOperation, .operation = operation, .first = left, .second = right});
}

Term IntegerProblem::Conditional(Term condition, Term if_true, Term if_false) {
  if (!IsConstant(condition)) {
    return Add({.kind = Node::Kind::kConditional, .first = condition, .second = if_true, .third = if_false});
  }
  if (RangeOf(condition).IsEmpty()) return condition;
  return RangeOf(condition).IsTrue() ? if_true : if_false;
}

Term IntegerProblem::Among(Term value, std::span<const int64_t> choices) {
  return AddComputed({.kind = Node::Kind::kAmong, .first = value, .choices = choices});
}

void IntegerProblem::Require(Term condition, size_t label) {
  if (contradicted_) return;
  if (IsConstant(condition)) {
    contradicted_ = !RangeOf(condition).IsTrue();
    failed_label_ = label;
    return;
  }
  queue_.push_back(requirements_.size());
  requirements_.push_back({condition, label, true});
  NoteUses(condition);
}

// Notes that the latest requirement uses each variable in the term.
void IntegerProblem::NoteUses(Term term) {
  if (term == Term::kNone) return;
  Node& node = At(term);
  if (node.kind != Node::Kind::kVariable) {
    for (const Term operand : {node.first, node.second, node.third}) NoteUses(operand);
    return;
  }
  const size_t requirement = requirements_.size() - 1;
  if (node.first_use >= 0 && uses_[static_cast<size_t>(node.first_use)].requirement == requirement) return;
  uses_.push_back({requirement, node.first_use});
  node.first_use = static_cast<int32_t>(uses_.size() - 1);
}

Interval IntegerProblem::Compute(const Node& node) {
  const Interval first = Evaluate(node.first);
  if (node.kind == Node::Kind::kOperation) return Apply(node.operation, first, Evaluate(node.second));
  if (first.IsEmpty()) return first;
  if (node.kind == Node::Kind::kAmong) {
    if (ChoicesWithin(node.choices, first).IsEmpty()) return Interval::Of(0);
    return {first.IsSingle() ? 1 : 0, 1};
  }
  const Interval if_true = Evaluate(node.second);
  const Interval if_false = Evaluate(node.third);
  return Hull(first.IsFalse() ? Interval::Empty() : if_true, first.IsTrue() ? Interval::Empty() : if_false);
}

Interval IntegerProblem::Evaluate(Term term) {
  Node& node = At(term);
  if (node.kind > Node::Kind::kVariable) node.range = Compute(node);
  return node.range;
}

bool IntegerProblem::NarrowVariable(Term variable, Interval allowed) {
  Node& node = At(variable);
  trail_.push_back({variable, node.range});
  node.range = allowed;
  for (int32_t use = node.first_use; use >= 0; use = uses_[static_cast<size_t>(use)].next) {
    const size_t index = uses_[static_cast<size_t>(use)].requirement;
    if (!requirements_[index].queued) queue_.push_back(index);
    requirements_[index].queued = true;
  }
  return true;
}

bool IntegerProblem::NarrowConditional(const Node& node, Interval allowed) {
  const Interval condition = At(node.first).range;
  const bool may_be_true = !condition.IsFalse() && !Intersect(At(node.second).range, allowed).IsEmpty();
  const bool may_be_false = !condition.IsTrue() && !Intersect(At(node.third).range, allowed).IsEmpty();
  if (may_be_true == may_be_false) return may_be_true;
  return may_be_true ? Narrow(node.first, WithoutZero(condition)) && Narrow(node.second, allowed)
                     : Narrow(node.first, Interval::Of(0)) && Narrow(node.third, allowed);
}

// The term must just have been evaluated. Returns false if it cannot lie in `allowed`.
bool IntegerProblem::Narrow(Term term, Interval allowed) {
  const Node& node = At(term);
  allowed = Intersect(allowed, node.range);
  if (allowed.IsEmpty()) return false;
  if (allowed == node.range) return true;
  if (node.kind == Node::Kind::kVariable) return NarrowVariable(term, allowed);
  if (node.kind == Node::Kind::kConditional) return NarrowConditional(node, allowed);
  Interval left = At(node.first).range;
  if (node.kind == Node::Kind::kAmong)
    return allowed.IsFalse() || Narrow(node.first, ChoicesWithin(node.choices, left));
  const Interval right_before = At(node.second).range;
  Interval right = right_before;
  NarrowOperands(node.operation, allowed, left, right);
  // The right operand of `&&` or `||` may have no value, where it is not needed.
  return Narrow(node.first, left) && (right == right_before || Narrow(node.second, right));
}

bool IntegerProblem::Propagate() {
  bool possible = true;
  const size_t max_looks = kMaxLooksPerCondition * requirements_.size();
  // Narrowing adds to the queue, so it is walked by index.
  for (size_t next = 0; next < queue_.size(); ++next) {
    Requirement& requirement = requirements_[queue_[next]];
    requirement.queued = false;
    if (!possible || next >= max_looks) continue;
    possible = Narrow(requirement.condition, WithoutZero(Evaluate(requirement.condition)));
    if (!possible) failed_label_ = requirement.label;
  }
  queue_.clear();
  return possible;
}

// Propagation may have stopped early, so this has the last word on a solution.
bool IntegerProblem::AllHold() {
  for (const Requirement& requirement : requirements_) {
    if (!WithoutZero(Evaluate(requirement.condition)).IsEmpty()) continue;
    failed_label_ = requirement.label;
    return false;
  }
  return true;
}

bool IntegerProblem::AssignFrom(const Search& search, size_t position) {
  while (position < search.order.size() && RangeOf(search.order[position]).IsSingle()) ++position;
  if (position == search.order.size()) return AllHold() && (!search.accept || search.accept());
  const Interval range = RangeOf(search.order[position]);
  const int64_t wanted = std::clamp(search.wish(position, range), range.low, range.high);
  return AssignWithin(search, position, Interval::Of(wanted), true) ||
         (wanted < range.high && AssignWithin(search, position, {wanted + 1, range.high}, true)) ||
         (wanted > range.low && AssignWithin(search, position, {range.low, wanted - 1}, false));
}

// Tries the values of `part` from one end. After the end itself, it tries the near half of the rest and then the far
// half, so that propagation can rule out many values at once.
bool IntegerProblem::AssignWithin(const Search& search, size_t position, Interval part, bool upwards) {
  if (part.IsEmpty() || --search.steps < 0) return false;
  const Term variable = search.order[position];
  const size_t changes = trail_.size();
  if (Narrow(variable, part) && Propagate()) {
    const auto [low, high] = RangeOf(variable);
    const auto assign = [&](Interval values) { return AssignWithin(search, position, values, upwards); };
    if (low == high) {
      if (AssignFrom(search, position + 1)) return true;
    } else if (upwards) {
      const int64_t middle = std::midpoint(high, low);
      if (assign({low, low}) || assign({low + 1, middle - 1}) || assign({middle, high})) return true;
    } else {
      const int64_t middle = std::midpoint(low, high);
      if (assign({high, high}) || assign({middle + 1, high - 1}) || assign({low, middle})) return true;
    }
  }
  for (; trail_.size() > changes; trail_.pop_back()) At(trail_.back().variable).range = trail_.back().before;
  return false;
}

IntegerProblem::Result IntegerProblem::Solve(std::span<const Term> order, const Wish& wish,
                                             const std::function<bool()>& accept, int64_t& steps) {
  if (contradicted_ || !Propagate()) return Result::kImpossible;
  if (AssignFrom({order, wish, accept, steps}, 0)) return Result::kSolved;
  return steps < 0 ? Result::kGaveUp : Result::kImpossible;
}

}  // namespace tilecheck::contracts

#include "harness/contract/form_problem.h"

#include <algorithm>
#include <utility>

#include "harness/model/names.h"

namespace tilecheck::contracts {
namespace {

// Without a caller's own way, a number is drawn from this many values, starting with the one nearest to 1.
constexpr size_t kSmallValues = 8;

}  // namespace

void FormProblem::Start(const Task& task) {
  task_ = &task;
  problem_.Clear();
  unknowns_.clear();
  picked_.clear();
  condition_count_ = 0;
  reads_missing_ = false;
}

Term FormProblem::Translate(const Expression& expression, ptrdiff_t index) {
  if (index == ExpressionNode::kNone) return Term::kNone;
  const ExpressionNode& node = expression.nodes[static_cast<size_t>(index)];
  const Term first = Translate(expression, node.first);
  const Term second = Translate(expression, node.second);
  switch (node.kind) {
    case ExpressionNode::Kind::kName: return Read(node, first);
    case ExpressionNode::Kind::kOperation: return problem_.Combine(node.operation, first, second);
    case ExpressionNode::Kind::kConditional:
      return problem_.Conditional(first, second, Translate(expression, node.third));
    default: return Constant(node.number);
  }
}

Term FormProblem::Missing() {
  reads_missing_ = true;
  return problem_.Undefined();
}

void FormProblem::Require(Term condition, Line line) {
  if (std::exchange(reads_missing_, false) && problem_.Evaluate(condition).IsEmpty()) return;
  if (task_->Drops(line)) return;
  const bool could_be_false = line != kAlwaysTrue && !problem_.IsConstant(condition);
  const bool is_negated = could_be_false && condition_count_++ == task_->negated;
  problem_.Require(is_negated ? Equal(condition, Constant(0)) : condition, line);
}

void FormProblem::RequireRule(const IntegerRule& rule, Term value) {
  if (rule.min) Require(AtMost(Translate(*rule.min), value), rule.line);
  if (rule.max) Require(AtMost(value, Translate(*rule.max)), rule.line);
  if (rule.step != 1) {
    Require(Equal(problem_.Combine(Operation::kRemainder, value, Constant(rule.step)), Constant(0)), rule.line);
  }
  Term allowed = rule.choices.empty() ? Term::kNone : problem_.Among(value, rule.choices);
  for (const Expression& choice : rule.computed) {
    const Term equal = Equal(value, Translate(choice));
    allowed = allowed == Term::kNone ? equal : problem_.Combine(Operation::kOr, allowed, equal);
  }
  if (allowed != Term::kNone) Require(allowed, rule.line);
}

void FormProblem::RequireGivenSizes(std::span<const Term> sizes) {
  const std::vector<Size>& known = task_->form.sizes;
  for (const GivenSize& given : task_->given) {
    const Size* size = FindNamed(known, given.name);
    if (size == nullptr || size->varies) continue;
    problem_.Require(Equal(sizes[static_cast<size_t>(size - known.data())], Constant(given.value)), kAlwaysTrue);
  }
}

void FormProblem::RequireConditions() {
  for (const Condition& condition : task_->form.where) Require(Translate(condition.expression), condition.line);
  if (task_->also != nullptr) problem_.Require(Translate(task_->also->expression), task_->also->line);
}

int64_t FormProblem::WishFor(const Unknown& unknown, Interval possible) const {
  if (unknown.wish) return *unknown.wish;
  if (task_->IsMatching()) return 0;
  if (task_->goal == Task::Goal::kPlainest) return 1;
  Random& random = task_->drawing->random;
  if (!unknown.choices.empty()) return random.Pick(unknown.choices);
  if (task_->drawing->pick) return task_->drawing->pick({unknown.role, unknown.id, possible});
  const int64_t least = std::clamp<int64_t>(1, possible.low, possible.high);
  return least + static_cast<int64_t>(random.Below(std::min<uint64_t>(possible.high - least, kSmallValues - 1) + 1));
}

IntegerProblem::Result FormProblem::Search(const std::function<bool()>& accept, int64_t& steps) {
  ordered_.clear();
  for (const Turn turn : {Turn::kChanged, Turn::kKept, Turn::kFree, Turn::kFollower, Turn::kDerived}) {
    const size_t first = ordered_.size();
    for (const Unknown& unknown : unknowns_) {
      if (unknown.turn != turn) continue;
      ordered_.push_back(&unknown);
      if (turn != Turn::kFree || task_->IsMatching() || task_->goal == Task::Goal::kPlainest) continue;
      std::swap(ordered_.back(), ordered_[first + task_->drawing->random.Below(ordered_.size() - first)]);
    }
  }
  order_.clear();
  for (const Unknown* unknown : ordered_) order_.push_back(unknown->term);
  const auto wish = [this](size_t position, Interval possible) {
    picked_.push_back(order_[position]);
    return WishFor(*ordered_[position], possible);
  };
  steps += std::ssize(order_);
  return problem_.Solve(order_, wish, accept, steps);
}

}  // namespace tilecheck::contracts

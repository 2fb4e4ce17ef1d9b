// What the two problems of a form share: turning its expressions and rules into conditions, and ordering the search.
//
// A call is solved for in two steps. StructureProblem settles how many numbers there are: ranks, lengths, and which
// tensors are given. NumberProblem then settles the numbers. Matching a call uses the same two steps, with the call's
// own numbers as constants, so a contract cannot mean one thing when drawing and another when judging.
#pragma once

#include <algorithm>
#include <span>

#include "harness/contract/call_form.h"
#include "harness/contract/drawing.h"
#include "harness/contract/integer_problem.h"

namespace tilecheck::contracts {

/// What is asked of a form.
struct Task {
  enum class Goal : uint8_t {
    kMatch,     ///< Whether `call` fits as it is.
    kFit,       ///< The call that fits and is nearest to `call`.
    kDraw,      ///< A new call, which takes from `call` only what the form leaves open.
    kPlainest,  ///< As kDraw, but nothing is left to chance.
  };

  Goal goal = Goal::kMatch;
  const OpSignature& signature;
  const CallForm& form;
  const Case& call;
  const Case* parent = nullptr;  ///< When fitting, what differs from it is kept first.
  Drawing* drawing = nullptr;    ///< Null when matching.
  bool limits_sizes = false;     ///< Whether to keep to the drawing's `max_elements`.
  std::span<const GivenSize> given{};
  std::span<const Line> dropped{};  ///< Lines that need not hold.
  /// The number of a condition that must be false, counted among those that could be. See ConditionCount.
  std::optional<size_t> negated{};
  const Condition* also = nullptr;  ///< One more condition that must hold.

  bool IsMatching() const { return goal == Goal::kMatch; }
  bool IsDrawing() const { return goal >= Goal::kDraw; }
  bool Drops(Line line) const { return std::ranges::count(dropped, line) != 0; }
};

class FormProblem {
 public:
  virtual ~FormProblem() = default;

  Line FailedLine() const { return problem_.FailedLabel(); }
  /// How many conditions of the last task could have been negated.
  size_t ConditionCount() const { return condition_count_; }

 protected:
  /// Variables get their values in this order, so an earlier one gets its way.
  enum class Turn : uint8_t {
    kChanged,   ///< It differs from the parent's, which is the point of the call.
    kKept,      ///< It is as in the call, and should stay.
    kFree,      ///< It is drawn. These take their turns in random order.
    kFollower,  ///< It is as in the call, and gives way to all of the above.
    kDerived,   ///< The others most likely settle it.
  };
  struct Unknown {
    Term term = Term::kNone;
    Turn turn = Turn::kFree;
    std::optional<int64_t> wish{};  ///< If unset, it is picked.
    NumberToPick::Role role = NumberToPick::Role::kValue;
    uint64_t id = 0;
    std::span<const int64_t> choices{};  ///< If there are any, it is picked from them.
  };

  /// Borrows the task until the next call.
  void Start(const Task& task);
  IntegerProblem::Result Search(const std::function<bool()>& accept, int64_t& steps);

  /// The term for a name. `index` is that of an element.
  virtual Term Read(const ExpressionNode& name, Term index) = 0;
  Term Translate(const Expression& expression) { return Translate(expression, std::ssize(expression.nodes) - 1); }
  /// The term for a part of a tensor that the call does not have. A condition that needs it is not applied.
  Term Missing();

  void Require(Term condition, Line line);
  void RequireRule(const IntegerRule& rule, Term value);
  void RequireGivenSizes(std::span<const Term> sizes);
  void RequireConditions();

  Term Equal(Term left, Term right) { return problem_.Combine(Operation::kEqual, left, right); }
  Term AtMost(Term left, Term right) { return problem_.Combine(Operation::kLessOrEqual, left, right); }
  Term Constant(int64_t value) { return problem_.Constant(value); }
  Term IsTrue(Term value) { return problem_.Combine(Operation::kNotEqual, value, Constant(0)); }

  const Task* task_ = nullptr;
  IntegerProblem problem_;
  std::vector<Unknown> unknowns_;
  std::vector<Term> picked_;  // The variables that were not settled by the time of their turn.

 private:
  Term Translate(const Expression& expression, ptrdiff_t index);
  int64_t WishFor(const Unknown& unknown, Interval possible) const;

  std::vector<const Unknown*> ordered_;
  std::vector<Term> order_;
  size_t condition_count_ = 0;
  bool reads_missing_ = false;
};

}  // namespace tilecheck::contracts

// Finds integers that keep a set of conditions.
//
// Each variable has an interval of the values that it may still take. *Propagation* evaluates a condition on those
// intervals, and then walks back down it and takes off each interval the values that cannot make it true. When a
// variable's interval shrinks, the conditions that use it are looked at again. The *search* gives one variable after
// another the possible value that is nearest to a wanted one, propagates, and goes back if an interval becomes empty.
//
// A general solver takes milliseconds for a problem, and gives the same few answers again and again. The fuzzer needs a
// varied answer in microseconds, to problems of a dozen variables.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "harness/contract/interval.h"

namespace tilecheck::contracts {

/// A number of a problem: a constant, a variable, or a result computed from them.
enum class Term : int32_t { kNone = -1 };

/// Clear() keeps the memory, so a problem that is used again and again allocates nothing.
class IntegerProblem {
 public:
  enum class Result : uint8_t { kSolved, kImpossible, kGaveUp };

  /// Says which value to try first for the variable at this position of the order.
  using Wish = std::function<int64_t(size_t position, Interval possible)>;

  void Clear();

  Term Constant(int64_t value) { return Add({.range = Interval::Of(value)}); }
  /// As the result of a division by zero. A condition that needs it does not hold.
  Term Undefined() { return Add({.range = Interval::Empty()}); }
  Term Variable(Interval range) { return Add({.kind = Node::Kind::kVariable, .range = range}); }
  /// These compute the result at once if the operands are constants.
  Term Combine(Operation operation, Term left, Term right);
  Term Conditional(Term condition, Term if_true, Term if_false);
  /// Whether `value` is one of the sorted `choices`, which are borrowed.
  Term Among(Term value, std::span<const int64_t> choices);

  /// `label` is the caller's name for the condition.
  void Require(Term condition, size_t label);

  bool IsConstant(Term term) const { return At(term).kind == Node::Kind::kConstant; }
  /// Of a constant or a variable. After a search has succeeded, it is one number for each variable of the order.
  Interval RangeOf(Term term) const { return At(term).range; }
  /// Holds the values that any term may still take.
  Interval Evaluate(Term term);

  /// Gives values to the variables of `order`. `accept` may turn a solution down, and the search then goes on. `steps`
  /// is how many more values may be tried, and is counted down.
  Result Solve(std::span<const Term> order, const Wish& wish, const std::function<bool()>& accept, int64_t& steps);

  /// The label of the condition that last failed.
  size_t FailedLabel() const { return failed_label_; }

 private:
  struct Node {
    enum class Kind : uint8_t { kConstant, kVariable, kOperation, kConditional, kAmong };
    Kind kind = Kind::kConstant;
    Operation operation = Operation::kAdd;
    Term first = Term::kNone;
    Term second = Term::kNone;
    Term third = Term::kNone;
    int32_t first_use = -1;  // Of a variable: where its list of `uses_` starts.
    Interval range{};        // Of a computed term: as last evaluated.
    std::span<const int64_t> choices{};
  };
  struct Requirement {
    Term condition;
    size_t label;
    bool queued;
  };
  struct Use {
    size_t requirement;
    int32_t next;
  };
  struct Change {
    Term variable;
    Interval before;
  };
  struct Search {
    std::span<const Term> order;
    const Wish& wish;
    const std::function<bool()>& accept;
    int64_t& steps;
  };

  Node& At(Term term) { return nodes_[static_cast<size_t>(term)]; }
  const Node& At(Term term) const { return nodes_[static_cast<size_t>(term)]; }
  Term Add(const Node& node);
  Term AddComputed(const Node& node);
  void NoteUses(Term term);

  Interval Compute(const Node& node);
  bool Narrow(Term term, Interval allowed);
  bool NarrowVariable(Term variable, Interval allowed);
  bool NarrowConditional(const Node& node, Interval allowed);
  bool Propagate();
  bool AllHold();

  bool AssignFrom(const Search& search, size_t position);
  bool AssignWithin(const Search& search, size_t position, Interval part, bool upwards);

  std::vector<Node> nodes_;
  std::vector<Requirement> requirements_;
  std::vector<Use> uses_;
  std::vector<size_t> queue_;
  std::vector<Change> trail_;  // Every narrowing of a variable, so that the search can take it back.
  bool contradicted_ = false;  // A constant condition is false.
  size_t failed_label_ = 0;
};

}  // namespace tilecheck::contracts

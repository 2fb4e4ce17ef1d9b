// The first step of solving a form: how many tensors, dims and elements a call has.
#pragma once

#include "harness/contract/form_problem.h"

namespace tilecheck::contracts {

/// When matching, only `group_ranks` is filled in, since the call has the rest.
struct Structure {
  std::vector<size_t> tensors{};   ///< By port.
  std::vector<size_t> ranks{};     ///< By port.
  std::vector<size_t> elements{};  ///< By port, for one whose elements are spelled out.
  std::vector<size_t> lengths{};   ///< By attribute, for a list.
  std::vector<size_t> group_ranks{};
};

class StructureProblem final : public FormProblem {
 public:
  /// Calls `accept` for one structure after another, until it returns true.
  IntegerProblem::Result Solve(const Task& task, const std::function<bool()>& accept, int64_t& steps);

  /// The one that `accept` is asked about, or has taken.
  const Structure& Solution() const { return solution_; }

 private:
  Term Read(const ExpressionNode& name, Term index) override;
  Term AnyNumber() { return problem_.Variable({}); }
  Term LengthOf(const ExpressionNode& name) const;

  /// A variable for something of which the call has `present`, and its parent `earlier`.
  Term AddCount(Interval range, std::optional<size_t> present, std::optional<size_t> earlier, bool has_rule);
  void AddPort(size_t port);
  void AddAttribute(size_t attribute);
  void RequireLength(const Pattern& pattern, Term length);
  void RequirePort(size_t port);
  void RequireOwnLengths();
  void ReadSolution();

  std::vector<Term> sizes_;
  std::vector<Term> group_ranks_;
  std::vector<Term> tensors_;
  std::vector<Term> ranks_;
  std::vector<Term> elements_;
  std::vector<Term> lengths_;
  Structure solution_;
};

}  // namespace tilecheck::contracts

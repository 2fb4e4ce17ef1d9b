// Runs the two steps of solving a form, and tries again where a draw comes to nothing.
#pragma once

#include "harness/contract/number_problem.h"

namespace tilecheck::contracts {

/// It keeps its memory from one task to the next, and so serves one thread.
class FormSolver {
 public:
  struct Matched {
    IntegerProblem::Result result = IntegerProblem::Result::kSolved;
    Line broken_line = kAlwaysTrue;
  };

  Matched Match(const Task& task);

  /// Changes `call`, which is the task's own, into a solution. If it returns false, only attributes may have changed.
  bool Solve(Task task, Case& call, int attempts);

  /// Of the last task.
  int64_t ValueOfSize(size_t size) const { return numbers_.ValueOfSize(size); }
  bool WasFree(size_t size) const { return numbers_.WasFree(size); }
  size_t ConditionCount() const { return numbers_.ConditionCount(); }

 private:
  bool Attempt(const Task& task, bool keeps_types);

  StructureProblem structure_;
  NumberProblem numbers_;
  std::vector<TensorType> types_;
};

}  // namespace tilecheck::contracts

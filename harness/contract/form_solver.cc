#include "harness/contract/form_solver.h"

namespace tilecheck::contracts {
namespace {

using Result = IntegerProblem::Result;

// The values that may be tried, beyond one for each variable. A draw that has gone astray is better started afresh,
// while matching has only one try.
constexpr int64_t kStepsPerDraw = 600;
constexpr int64_t kStepsPerMatch = 20000;
constexpr int kStructuresPerDraw = 3;

}  // namespace

FormSolver::Matched FormSolver::Match(const Task& task) {
  if (const std::optional<Line> line = BrokenChoice(task)) return {Result::kImpossible, *line};
  // The state is in one struct, so that the function below captures little and needs no allocation.
  struct {
    const Task& task;
    int64_t steps = kStepsPerMatch;
    std::optional<Line> first_broken{};
  } match{task};
  const std::function<bool()> numbers_fit = [this, &match] {
    if (numbers_.Solve(match.task, structure_.Solution(), types_, match.steps) == Result::kSolved) return true;
    if (!match.first_broken) match.first_broken = numbers_.FailedLine();
    return false;
  };
  const Result result = structure_.Solve(task, numbers_fit, match.steps);
  return {result, match.first_broken.value_or(structure_.FailedLine())};
}

bool FormSolver::Attempt(const Task& task, bool keeps_types) {
  struct {
    const Task& task;
    bool keeps_types;
    int64_t steps = kStepsPerDraw;
    int structures = 0;
  } attempt{task, keeps_types};
  const std::function<bool()> numbers_fit = [this, &attempt] {
    if (++attempt.structures == kStructuresPerDraw) attempt.steps = 0;
    int64_t steps = kStepsPerDraw;
    return ChooseTypes(attempt.task, structure_.Solution(), attempt.keeps_types, types_) &&
           numbers_.Solve(attempt.task, structure_.Solution(), types_, steps) == Result::kSolved;
  };
  // Only a condition on numbers is negated. One on ranks or presence is what a plain mutation breaks.
  Task of_structure = task;
  of_structure.negated.reset();
  return structure_.Solve(of_structure, numbers_fit, attempt.steps) == Result::kSolved;
}

bool FormSolver::Solve(Task task, Case& call, int attempts) {
  for (int attempt = 0; attempt < attempts; ++attempt) {
    // The limit on sizes is only a wish, and the contract may demand more.
    task.limits_sizes = 2 * attempt < attempts;
    ChooseAttributes(task, call);
    if (!Attempt(task, task.goal != Task::Goal::kDraw && attempt == 0)) continue;
    numbers_.WriteSolution(call);
    return true;
  }
  return false;
}

}  // namespace tilecheck::contracts

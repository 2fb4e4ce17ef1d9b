#include "harness/contract/conflicts.h"

namespace tilecheck::contracts {
namespace {

constexpr int kAttemptsBeforeRefusing = 400;
// Too few here only blames a line too many.
constexpr int kAttemptsWithoutALine = 12;

}  // namespace

std::vector<std::string> SolveOrListConflict(FormSolver& solver, Task task, Case& call) {
  const Case start = call;
  // A short round comes first, since the limit on sizes is lifted only half way through a round.
  if (solver.Solve(task, call, 2) || solver.Solve(task, call, kAttemptsBeforeRefusing)) return {};
  std::vector<Line> dropped;
  std::vector<std::string> needed;
  for (Line line = kAlwaysTrue + 1; line < task.form.lines.size(); ++line) {
    dropped.push_back(line);
    task.dropped = dropped;
    call = start;
    if (!solver.Solve(task, call, kAttemptsWithoutALine)) continue;
    dropped.pop_back();
    needed.push_back(task.form.lines[line]);
  }
  if (needed.empty()) needed.push_back(task.form.lines[kAlwaysTrue]);
  return needed;
}

}  // namespace tilecheck::contracts

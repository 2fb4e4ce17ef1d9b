// Finds out which lines of a form leave no call.
#pragma once

#include <string>
#include <vector>

#include "harness/contract/form_solver.h"

namespace tilecheck::contracts {

/// Tries hard to solve the task, into `call`, and returns nothing if that succeeds. Otherwise it returns lines that
/// leave no call between them, and of which none can be spared: it drops one line after another, and puts back each
/// without which there is a call.
std::vector<std::string> SolveOrListConflict(FormSolver& solver, Task task, Case& call);

}  // namespace tilecheck::contracts

// The parts of a form that are chosen from lists and need no solving: dtypes, formats, and attributes that are no
// integers.
#pragma once

#include "harness/contract/structure_problem.h"

namespace tilecheck::contracts {

struct TensorType {
  DataType dtype = DataType::kUndefined;
  Format format = Format::kRESERVED;
};

/// The line among these parts that the task's call breaks, if any.
std::optional<Line> BrokenChoice(const Task& task);

/// Gives each such attribute of `call` a value that the form allows. When fitting, one that has such a value keeps it.
void ChooseAttributes(const Task& task, Case& call);

/// Fills in `types`, by port, from a column of the OpDef that the form allows for the tensors of this structure. With
/// `keep`, the column of the task's call is preferred. Returns false if there is none.
bool ChooseTypes(const Task& task, const Structure& structure, bool keep, std::vector<TensorType>& types);

}  // namespace tilecheck::contracts

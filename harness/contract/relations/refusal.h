// A call that a contract holds and that tiling refuses.
#pragma once

#include "harness/contract/bound_contract.h"
#include "harness/model/outcome.h"

namespace tilecheck {

/// Whether the contract, which this call fits in `form`, speaks of everything in it that the OpDef leaves a choice of:
/// each shape that InferShape does not give, each constant, and each attribute that is not at its default.
bool SettlesWholeCall(const BoundContract& contract, const contracts::CallForm& form, const Case& bound_case);

/// Adds a finding if tiling has refused a call that the contract settles whole. It is an error if the form says that
/// its calls are always accepted, and otherwise a warning that only a call of typical size gets. Returns whether
/// it added one.
bool NoteRefusal(const BoundContract& contract, const Case& bound_case, Outcome& outcome);

}  // namespace tilecheck

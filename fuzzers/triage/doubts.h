// The things that a generated case may assume and a real call may lack.
//
// Each function here looks for one sort of them in the trial's case. Where it finds one, it tries to repair it. If the
// fault stays, the trial goes on with the repaired case. Otherwise the function returns what it would have to know.
// They pass over what the contract speaks of. None of them reads a name, other than to word its question.
#pragma once

#include <optional>
#include <string>

#include "fuzzers/triage/assumption.h"

namespace tilecheck {

struct Doubt {
  std::string cause;  ///< Such as "the value of axis". One answer settles all the faults with one cause.
  Assumption assumption;
  /// Set if nothing needs asking, because the operator refuses such a call once it gets as far as its check.
  std::string ruled_out{};
};

/// An input has a dtype that no OpDef lists and no given call has, and its kernel may be written for another.
std::optional<Doubt> DoubtDtypes(FaultTrial& trial, const Knowledge& knowledge);

/// An integer attribute has a value that nothing speaks for.
std::optional<Doubt> DoubtAttributes(FaultTrial& trial, const Knowledge& knowledge);

/// The same for a list attribute or a constant.
std::optional<Doubt> DoubtLists(FaultTrial& trial, const Knowledge& knowledge);

/// An integer input steers the kernel, tiling does not look at it, and usual contents are a repair.
std::optional<Doubt> DoubtContents(FaultTrial& trial, const Knowledge& knowledge);

/// The kernel leaves out a part of a tensor, and may mean to: it is an input, or an output that an attribute may switch
/// off, or a marker in an integer input asks for the gap.
std::optional<Doubt> DoubtGaps(FaultTrial& trial);

/// The operator reads a dim that a tensor lacks, or the case breaks a relation that the operator's other calls keep.
std::optional<Doubt> DoubtRelations(FaultTrial& trial, const Knowledge& knowledge);

/// A tensor beside the data has a size that nothing ties to the others, or an optional one is left out.
std::optional<Doubt> DoubtSizes(FaultTrial& trial, const Knowledge& knowledge);

/// The kernel's buffers do not fit under a compile info of the case's own, which may describe another chip.
std::optional<Doubt> DoubtCompileInfo(FaultTrial& trial);

}  // namespace tilecheck

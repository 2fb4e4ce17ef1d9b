// Remembers which calls of the operator set the outputs of its plan, so that a bad value is reported with its source.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "fakers/host/executor/executor.h"
#include "fakers/host/probe/observer.h"

namespace tilecheck {

/// Walking the stack takes longer than most tiling functions do, so it is done once for each calling instruction. Only
/// a block dim that no runtime launches gets a walk of its own each time: many operators set theirs in one helper, and
/// the fuzzer must tell that helper's callers apart.
class OutputSetters {
 public:
  /// Borrows the guard, which walks the stack.
  explicit OutputSetters(CallGuard& guard) : guard_(guard) {}

  /// Starts a run, in which nothing has been set yet.
  void Begin() { latest_.fill(nullptr); }

  /// Call it from inside the operator's call.
  void Note(probe::PlanOutput output, uint64_t value, const void* caller);

  /// The stack of the last call that set the output which this kind of finding is about. Empty if there was none.
  std::vector<uint64_t> StackFor(FindingKind kind) const;

 private:
  static constexpr size_t kOutputs = static_cast<size_t>(probe::PlanOutput::kWorkspaces) + 1;

  using Stacks = std::map<const void*, std::vector<uint64_t>>;  ///< By calling instruction.

  CallGuard& guard_;
  Stacks stacks_;
  std::array<Stacks::value_type*, kOutputs> recent_{};  ///< Who set each output last, in this run or an earlier one.
  std::array<const std::vector<uint64_t>*, kOutputs> latest_{};
};

}  // namespace tilecheck

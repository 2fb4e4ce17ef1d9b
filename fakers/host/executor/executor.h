// Calls an operator as a CANN runtime does: InferShape, TilingParse, then tiling. Case in, Outcome out.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Every operator registered in this process, as it is on a chip family such as "ascend910b".
std::vector<OpSignature> RegisteredOperators(const std::string& family);

/// Stands between the executor and the operator's code.
class CallGuard {
 public:
  virtual ~CallGuard() = default;

  /// Calls `function(argument)`, adding what sanitizers report to `outcome.findings`. If the call does not return
  /// (a signal, an exception, `exit`, a hang), sets `outcome.status` to crashed or timeout and returns false.
  virtual bool Call(void (*function)(void*), void* argument, Outcome& outcome) = 0;

  /// After a Call that did not return: whether the function ran into its end without a `return`.
  virtual bool FellOffEnd() const { return false; }

  /// From inside Call: the code addresses that led here, innermost first.
  virtual std::vector<uint64_t> Stack() = 0;

  /// From inside Call: leaves it, so that it returns false with no finding.
  [[noreturn]] virtual void Abandon() = 0;
};

struct RunOptions {
  bool decode_fields = true;  ///< Whether to fill `plan.layout`.
  /// What the tiling data and the workspace slots hold before the call. Production clears neither.
  uint8_t fill_byte = 0;
  LogLevel log_level = LogLevel::kError;
  /// Whether to fill only as much of those buffers as earlier runs have claimed, which misses what they wrote beyond.
  bool quick_fill = !decode_fields;
  /// If set, what the operator gets when it reads a dim past a tensor's rank. Production gives whatever lies there.
  std::optional<int64_t> dim_past_rank{};
};

class Executor {
 public:
  /// Throws InputError if no tiling function is registered for `op_type`. Borrows the guard.
  Executor(const std::string& op_type, PlatformProfile profile, CallGuard& guard, const CallFacts& calls = {});
  ~Executor();

  const OpSignature& Signature() const;
  const PlatformProfile& Profile() const;

  /// Reads the names of struct fields from this program's debug information, unless that was done. Run does it on
  /// demand; calling it before forking saves each child the work.
  static void LoadFieldNames();

  /// Runs a bound case, overwriting `outcome` and reusing its allocations. Fills in everything, the input's class and
  /// the findings that only the executor can see (attribute reads, undeclared data, zero divisors) included.
  void Run(const Case& bound_case, const RunOptions& options, Outcome& outcome);

  /// The flat indexes of the inputs whose contents the last run asked for.
  const std::vector<size_t>& InputsRead() const;

  /// The stack of the call by which the last run set the output that this kind of finding is about, if it did.
  std::vector<uint64_t> SetterOf(FindingKind kind) const;

  /// "file:line" near the registration of the tiling function, for findings that have no line of their own.
  const std::string& TilingLocation() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tilecheck

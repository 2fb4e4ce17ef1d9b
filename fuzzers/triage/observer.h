// Runs a case and says what happened. It knows no command, no gate, and not where the case came from.
#pragma once

#include <cstdint>
#include <string>

#include "harness/isolation/worker.h"
#include "harness/model/case.h"
#include "harness/model/outcome.h"

namespace tilecheck {

/// How much is looked at. By default it is everything, and only such an outcome is ever reported. Searches and
/// experiments leave out what their fault does not need.
struct Effort {
  enum class Kernel : uint8_t {
    kLeftOut,
    kIfBuilt,  ///< Only if the plan's variant needs no building.
    kBuiltIfNew,
  };

  bool fresh_process = true;
  Depth depth = Depth::kThorough;
  bool other_builds = true;   ///< Whether to confirm a hang without sanitizers, and to look for unset variables.
  bool expects_hang = false;  ///< Whether to try without sanitizers first, so that a hang is waited for only once.
  bool hurried = false;       ///< Whether a call counts as a hang after a moment already.
  Kernel kernel = Kernel::kBuiltIfNew;
  uint64_t kernel_budget = kFullKernelBudget;
  std::string only_pair{};  ///< If set, the kernel is left out for any other pair of tiling key and dtypes.
};

/// One call of tiling in a warm process, and nothing else.
inline Effort QuickLook() {
  return {.fresh_process = false, .depth = Depth::kQuick, .other_builds = false, .kernel = Effort::Kernel::kLeftOut};
}

/// One operator on one chip. Use it on the thread that made it.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual const OpSignature& Signature() const = 0;
  virtual const PlatformProfile& Profile() const = 0;

  /// The plan, and each fault of the host and of the kernel. The findings are not judged yet.
  virtual Outcome Observe(const Case& bound_case, const Effort& effort) = 0;

  /// The worker with the operator and the chip selected, for what takes several calls in one process.
  virtual Worker& Host() = 0;
};

}  // namespace tilecheck

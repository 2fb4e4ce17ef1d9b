// Running cases inside the process that holds the operator's code. The fuzzer and the checks are written against
// this interface; the worker implements it.
#pragma once

#include "harness/model/outcome.h"
#include "harness/model/platform_profile.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// How much work a run spends beyond the call itself.
enum class Depth : uint8_t {
  kQuick,     ///< One call, with every check that needs no second one. The plan has no layout.
  kThorough,  ///< Also names the fields, and calls again to find unwritten and unstable outputs.
};

/// One operator on one profile.
class Runner {
 public:
  virtual ~Runner() = default;

  virtual const OpSignature& Signature() const = 0;
  virtual const PlatformProfile& Profile() const = 0;

  /// Runs a bound case. Whatever the operator does, crashing and hanging included, ends up in `outcome`, whose
  /// allocations are reused. Findings carry a stack or a location, and are not judged yet.
  virtual void Run(const Case& bound_case, Depth depth, Outcome& outcome) = 0;

  /// The flat indexes of the inputs whose contents the last run asked for, whether or not the case had them.
  virtual const std::vector<size_t>& InputsRead() const = 0;

  /// Whether a fault may have damaged this process, so that it should be replaced.
  virtual bool Tainted() const = 0;
};

}  // namespace tilecheck

// Tells which code moves no address. A branch on data, such as `if (sum < 0) Abs(...)`, that only chooses between such
// code leaves the rest of the kernel's course as it is, so it does not matter that the model makes the data up.
#pragma once

#include <unordered_map>

#include "tools/build/lowering/control_flow.h"

namespace tilecheck::lowering {

/// Quiet code computes, in registers or on the vector unit. It copies nothing to or from global memory, stores no
/// scalar in device memory, uses no queue, and leaves no integer in a variable that other code reads.
class QuietCode {
 public:
  bool Holds(const BlockSet& blocks);

 private:
  bool IsQuietCall(Value call, const BlockSet& blocks);
  bool IsQuietFunction(Value function);

  std::unordered_map<Value, bool> functions_;
};

}  // namespace tilecheck::lowering

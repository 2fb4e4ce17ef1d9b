// Works out what becomes of the values that a kernel loads. The model makes up every value that it does not know, which
// is harmless as long as the value is only data. This finds the loads for which it is not.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "tools/build/lowering/ir.h"

namespace tilecheck::lowering {

class ValueFlow {
 public:
  explicit ValueFlow(LLVMModuleRef module);

  /// Whether the value can reach an address, a divisor, a call of the model, or a branch that leads to any of those.
  bool Steers(Value value) const { return steering_.contains(value); }

  /// Whether the value can be computed from a load through a pointer, which may be one of device memory.
  bool IsLoaded(Value value) const { return loaded_.contains(value); }

  /// A number that a stored value shares with every load from device memory that it can be computed from. It is 0 for
  /// a load that is never stored, and for a stored value that comes from no load.
  uint32_t FlowOf(Value value) const;

 private:
  std::unordered_set<Value> steering_;
  std::unordered_set<Value> loaded_;
  std::unordered_map<Value, uint32_t> flows_;
};

}  // namespace tilecheck::lowering

// A few conveniences over LLVM's C interface, which stays the same from one version of LLVM to the next.
#pragma once

#include <llvm-c/Core.h>

#include <string_view>
#include <vector>

namespace tilecheck::lowering {

using Value = LLVMValueRef;
using Values = std::vector<Value>;

std::string_view NameOf(Value value);
Values DefinedFunctions(LLVMModuleRef module);
Values InstructionsOf(Value function);
Values UsersOf(Value value);

/// Whether the pointer is certainly that of a local or a global variable, and so not of device memory.
bool PointsAtVariable(Value pointer);

/// Adds instructions before a given one, with its source line.
class Inserter {
 public:
  explicit Inserter(Value before);
  Inserter(const Inserter&) = delete;
  Inserter& operator=(const Inserter&) = delete;
  ~Inserter() { LLVMDisposeBuilder(builder_); }

  /// Calls the function of this name, and declares it if the module lacks it. A null `result` stands for void.
  Value Call(const char* name, Values arguments, LLVMTypeRef result = nullptr);

  Value Constant(unsigned bits, uint64_t number) const;
  /// An integer, widened to 64 bits without its sign.
  Value Widened(Value integer) const;
  Value IsZero(Value integer) const;

 private:
  LLVMModuleRef module_;
  LLVMContextRef context_;
  LLVMBuilderRef builder_;
};

}  // namespace tilecheck::lowering

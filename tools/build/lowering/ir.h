// A few conveniences over LLVM's C interface, which stays the same from one version of LLVM to the next.
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>

#include <string_view>
#include <vector>

namespace tilecheck::lowering {

using Value = LLVMValueRef;
using Values = std::vector<Value>;
using Block = LLVMBasicBlockRef;

std::string_view NameOf(Value value);
Values DefinedFunctions(LLVMModuleRef module);
std::vector<Block> BlocksOf(Value function);
std::vector<Block> SuccessorsOf(Block block);
Values InstructionsOf(Block block);
Values InstructionsOf(Value function);
Values PhisOf(Block block);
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
  /// The bits of a number, widened in the same way. It is 0 for anything that is larger, or no number.
  Value BitsOf(Value value, LLVMTargetDataRef layout) const;
  /// The pointer as one without an address space. See kSharedBufferTag.
  Value InModelsSpace(Value pointer) const;
  Value Resized(Value integer, LLVMTypeRef type) const;
  Value Choice(Value condition, Value if_true, Value if_false) const;
  Value IsZero(Value integer) const;
  Value AreEqual(Value one, Value other) const;
  Value Both(Value one, Value other) const;

 private:
  LLVMModuleRef module_;
  LLVMContextRef context_;
  LLVMBuilderRef builder_;
};

}  // namespace tilecheck::lowering

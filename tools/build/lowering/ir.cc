#include "tools/build/lowering/ir.h"

#include <llvm-c/DebugInfo.h>

namespace tilecheck::lowering {

std::string_view NameOf(Value value) {
  size_t length = 0;
  const char* name = LLVMGetValueName2(value, &length);
  return {name, length};
}

Values DefinedFunctions(LLVMModuleRef module) {
  Values functions;
  for (Value function = LLVMGetFirstFunction(module); function != nullptr; function = LLVMGetNextFunction(function)) {
    if (LLVMIsDeclaration(function) == 0) functions.push_back(function);
  }
  return functions;
}

Values InstructionsOf(Value function) {
  Values instructions;
  for (auto* block = LLVMGetFirstBasicBlock(function); block != nullptr; block = LLVMGetNextBasicBlock(block)) {
    for (Value next = LLVMGetFirstInstruction(block); next != nullptr; next = LLVMGetNextInstruction(next)) {
      instructions.push_back(next);
    }
  }
  return instructions;
}

Values UsersOf(Value value) {
  Values users;
  for (LLVMUseRef use = LLVMGetFirstUse(value); use != nullptr; use = LLVMGetNextUse(use)) {
    users.push_back(LLVMGetUser(use));
  }
  return users;
}

bool PointsAtVariable(Value pointer) {
  while (LLVMIsAGetElementPtrInst(pointer) != nullptr ||
         (LLVMIsAConstantExpr(pointer) != nullptr && LLVMGetConstOpcode(pointer) == LLVMGetElementPtr)) {
    // The address of an unknown value is a string's, plus an offset that no variable has.
    Value offset = LLVMGetOperand(pointer, 1);
    if (LLVMIsAConstantInt(offset) != nullptr && LLVMConstIntGetSExtValue(offset) > INT32_MAX) return false;
    pointer = LLVMGetOperand(pointer, 0);
  }
  return LLVMIsAAllocaInst(pointer) != nullptr || LLVMIsAGlobalVariable(pointer) != nullptr;
}

Inserter::Inserter(Value before) {
  Value function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(before));
  module_ = LLVMGetGlobalParent(function);
  context_ = LLVMGetModuleContext(module_);
  builder_ = LLVMCreateBuilderInContext(context_);
  LLVMPositionBuilderBefore(builder_, before);
  LLVMMetadataRef location = LLVMInstructionGetDebugLoc(before);
  // A call that may be inlined must have a location if its function has any.
  if (LLVMMetadataRef scope = LLVMGetSubprogram(function); location == nullptr && scope != nullptr) {
    location = LLVMDIBuilderCreateDebugLocation(context_, LLVMDISubprogramGetLine(scope), 0, scope, nullptr);
  }
  LLVMSetCurrentDebugLocation2(builder_, location);
}

Value Inserter::Call(const char* name, Values arguments, LLVMTypeRef result) {
  std::vector<LLVMTypeRef> parameters;
  for (Value argument : arguments) parameters.push_back(LLVMTypeOf(argument));
  const auto count = static_cast<unsigned>(arguments.size());
  LLVMTypeRef type =
      LLVMFunctionType(result != nullptr ? result : LLVMVoidTypeInContext(context_), parameters.data(), count, 0);
  Value function = LLVMGetNamedFunction(module_, name);
  if (function == nullptr) function = LLVMAddFunction(module_, name, type);
  return LLVMBuildCall2(builder_, type, function, arguments.data(), count, "");
}

Value Inserter::Constant(unsigned bits, uint64_t number) const {
  return LLVMConstInt(LLVMIntTypeInContext(context_, bits), number, 0);
}

Value Inserter::Widened(Value integer) const {
  return LLVMBuildZExtOrBitCast(builder_, integer, LLVMInt64TypeInContext(context_), "");
}

Value Inserter::IsZero(Value integer) const { return LLVMBuildIsNull(builder_, integer, ""); }

}  // namespace tilecheck::lowering

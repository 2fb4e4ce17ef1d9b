#include "tools/build/lowering/ir.h"

#include <llvm-c/DebugInfo.h>

#include "fakers/device/machine/calls.h"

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

std::vector<Block> BlocksOf(Value function) {
  std::vector<Block> blocks(LLVMCountBasicBlocks(function));
  LLVMGetBasicBlocks(function, blocks.data());
  return blocks;
}

std::vector<Block> SuccessorsOf(Block block) {
  Value last = LLVMGetBasicBlockTerminator(block);
  std::vector<Block> successors(LLVMGetNumSuccessors(last));
  for (unsigned i = 0; i < successors.size(); ++i) successors[i] = LLVMGetSuccessor(last, i);
  return successors;
}

Values InstructionsOf(Block block) {
  Values instructions;
  for (Value next = LLVMGetFirstInstruction(block); next != nullptr; next = LLVMGetNextInstruction(next)) {
    instructions.push_back(next);
  }
  return instructions;
}

Values InstructionsOf(Value function) {
  Values instructions;
  for (Block block : BlocksOf(function)) {
    const Values more = InstructionsOf(block);
    instructions.insert(instructions.end(), more.begin(), more.end());
  }
  return instructions;
}

Values PhisOf(Block block) {
  Values phis;
  for (Value next = LLVMGetFirstInstruction(block); LLVMIsAPHINode(next) != nullptr;
       next = LLVMGetNextInstruction(next)) {
    phis.push_back(next);
  }
  return phis;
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

Value Inserter::BitsOf(Value value, LLVMTargetDataRef layout) const {
  const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
  const bool is_number = kind == LLVMIntegerTypeKind || kind == LLVMFloatTypeKind || kind == LLVMHalfTypeKind ||
                         kind == LLVMBFloatTypeKind || kind == LLVMDoubleTypeKind;
  const auto bits = static_cast<unsigned>(LLVMSizeOfTypeInBits(layout, LLVMTypeOf(value)));
  if (!is_number || bits > 64) return Constant(64, 0);
  return Widened(LLVMBuildBitCast(builder_, value, LLVMIntTypeInContext(context_, bits), ""));
}

Value Inserter::InModelsSpace(Value pointer) const {
  if (LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)) == 0) return pointer;
  Value address = LLVMBuildPtrToInt(builder_, pointer, LLVMInt64TypeInContext(context_), "");
  return LLVMBuildIntToPtr(builder_, LLVMBuildOr(builder_, address, Constant(64, device::kSharedBufferTag), ""),
                           LLVMPointerTypeInContext(context_, 0), "");
}

Value Inserter::Resized(Value integer, LLVMTypeRef type) const {
  return LLVMBuildIntCast2(builder_, integer, type, 0, "");
}

Value Inserter::Choice(Value condition, Value if_true, Value if_false) const {
  return LLVMBuildSelect(builder_, condition, if_true, if_false, "");
}

Value Inserter::IsZero(Value integer) const { return LLVMBuildIsNull(builder_, integer, ""); }

Value Inserter::AreEqual(Value one, Value other) const { return LLVMBuildICmp(builder_, LLVMIntEQ, one, other, ""); }

Value Inserter::Both(Value one, Value other) const { return LLVMBuildAnd(builder_, one, other, ""); }

}  // namespace tilecheck::lowering

#include "tools/build/lowering/loop_hooks.h"

#include <algorithm>

#include "tools/build/lowering/control_flow.h"

namespace tilecheck::lowering {
namespace {

bool HasStateBesideItsVariables(const LoopTurn& loop) {
  return std::ranges::any_of(loop.blocks, [](Block block) {
    return std::ranges::any_of(InstructionsOf(block), [](Value instruction) {
      if (LLVMIsACallInst(instruction) == nullptr) return LLVMIsAStoreInst(instruction) != nullptr;
      return LLVMIsAIntrinsicInst(instruction) == nullptr || LLVMIsAMemIntrinsic(instruction) != nullptr;
    });
  });
}

Value NextValueOf(Value variable, Block latch) {
  unsigned index = 0;
  while (LLVMGetIncomingBlock(variable, index) != latch) ++index;
  return LLVMGetIncomingValue(variable, index);
}

void HookIdleLoop(const LoopTurn& loop) {
  Value jump = LLVMGetBasicBlockTerminator(loop.latch);
  const Values variables = PhisOf(loop.header);
  const bool are_comparable = std::ranges::all_of(variables, [](Value variable) {
    const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(variable));
    return kind == LLVMIntegerTypeKind || kind == LLVMPointerTypeKind;
  });
  if (LLVMIsABranchInst(jump) == nullptr || !are_comparable || HasStateBesideItsVariables(loop)) return;
  Inserter before(jump);
  Value unchanged = before.Constant(1, 1);
  if (LLVMIsConditional(jump) != 0) {
    const bool goes_back_if_true = LLVMGetSuccessor(jump, 0) == loop.header;
    unchanged = before.AreEqual(LLVMGetCondition(jump), before.Constant(1, goes_back_if_true ? 1 : 0));
  }
  for (Value variable : variables) {
    unchanged = before.Both(unchanged, before.AreEqual(variable, NextValueOf(variable, loop.latch)));
  }
  before.Call("tilecheck_check_progress", {before.Widened(unchanged)});
}

}  // namespace

void HookIdleLoops(LLVMModuleRef module) {
  for (Value function : DefinedFunctions(module)) {
    for (const LoopTurn& loop : ControlFlow(function).Loops()) HookIdleLoop(loop);
  }
}

}  // namespace tilecheck::lowering

#include "tools/build/lowering/scalar_hooks.h"

#include <llvm-c/Target.h>

#include "fakers/device/machine/calls.h"
#include "tools/build/lowering/value_flow.h"

namespace tilecheck::lowering {
namespace {

using device::ValueOrigin;
using device::ValueUse;

void Redirect(Value access, unsigned pointer_operand, LLVMTypeRef type, const char* hook, uint32_t detail,
              uint32_t flow, LLVMTargetDataRef layout) {
  Inserter before(access);
  Value pointer = before.InModelsSpace(LLVMGetOperand(access, pointer_operand));
  Values arguments = {pointer, before.Constant(64, LLVMStoreSizeOfType(layout, type)), before.Constant(32, detail),
                      before.Constant(32, flow)};
  if (LLVMIsAStoreInst(access) != nullptr) arguments.push_back(before.BitsOf(LLVMGetOperand(access, 0), layout));
  LLVMSetOperand(access, pointer_operand, before.Call(hook, arguments, LLVMTypeOf(pointer)));
  LLVMSetAlignment(access, 1);
}

// `last_load` is the load that the model heard of just before, if that is known.
ValueOrigin OriginOf(Value stored, Value last_load, const ValueFlow& flow) {
  if (flow.FlowOf(stored) == 0) return ValueOrigin::kComputed;
  const bool is_integer = LLVMGetTypeKind(LLVMTypeOf(stored)) == LLVMIntegerTypeKind;
  while (LLVMIsACastInst(stored) != nullptr) stored = LLVMGetOperand(stored, 0);
  if (stored == last_load) return is_integer ? ValueOrigin::kMovedInteger : ValueOrigin::kMovedFloat;
  return is_integer ? ValueOrigin::kLoadedInteger : ValueOrigin::kLoadedFloat;
}

void HookBlockCall(Value call) {
  const bool fills = LLVMIsAMemSetInst(call) != nullptr;
  Value to = LLVMGetOperand(call, 0);
  Value from = LLVMGetOperand(call, 1);
  if (PointsAtVariable(to) && (fills || PointsAtVariable(from))) return;
  {
    Inserter before(call);
    before.Call(fills ? "tilecheck_fill" : "tilecheck_move",
                {before.InModelsSpace(to), fills ? before.Widened(from) : before.InModelsSpace(from),
                 before.Widened(LLVMGetOperand(call, 2))});
  }
  LLVMInstructionEraseFromParent(call);
}

// The model says what a division by zero gives, and the processor divides by one in its place.
void HookDivision(Value division) {
  Value divisor = LLVMGetOperand(division, 1);
  if (LLVMIsAConstant(divisor) != nullptr || LLVMGetTypeKind(LLVMTypeOf(divisor)) != LLVMIntegerTypeKind) return;
  Inserter before(division);
  Value is_zero = before.IsZero(divisor);
  Value flag = before.Widened(is_zero);
  Value made_up = before.Resized(before.Call("tilecheck_check_divisor", {flag}, LLVMTypeOf(flag)), LLVMTypeOf(divisor));
  LLVMSetOperand(division, 1, before.Choice(is_zero, LLVMConstInt(LLVMTypeOf(divisor), 1, 0), divisor));
  Value result = Inserter(LLVMGetNextInstruction(division)).Choice(is_zero, made_up, made_up);
  LLVMReplaceAllUsesWith(division, result);
  LLVMSetOperand(result, 2, division);
}

void HookBlock(Block block, const ValueFlow& flow, LLVMTargetDataRef layout) {
  Value last_load = nullptr;
  for (Value instruction : InstructionsOf(block)) {
    const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMLoad && !PointsAtVariable(LLVMGetOperand(instruction, 0))) {
      const ValueUse use = flow.Steers(instruction) ? ValueUse::kSteers : ValueUse::kData;
      Redirect(instruction, 0, LLVMTypeOf(instruction), "tilecheck_load", static_cast<uint32_t>(use),
               flow.FlowOf(instruction), layout);
      last_load = instruction;
    } else if (opcode == LLVMStore && !PointsAtVariable(LLVMGetOperand(instruction, 1))) {
      Value stored = LLVMGetOperand(instruction, 0);
      const auto origin = static_cast<uint32_t>(OriginOf(stored, last_load, flow));
      Redirect(instruction, 1, LLVMTypeOf(stored), "tilecheck_store", origin, flow.FlowOf(stored), layout);
    } else if (opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem) {
      HookDivision(instruction);
    } else if (LLVMIsAMemIntrinsic(instruction) != nullptr) {
      HookBlockCall(instruction);
      last_load = nullptr;
    } else if (opcode == LLVMCall && NameOf(LLVMGetCalledValue(instruction)) == "tilecheck_is_real") {
      LLVMReplaceAllUsesWith(
          instruction, LLVMConstInt(LLVMTypeOf(instruction), flow.IsLoaded(LLVMGetOperand(instruction, 0)) ? 0 : 1, 0));
      LLVMInstructionEraseFromParent(instruction);
    } else if (opcode == LLVMCall) {
      Value callee = LLVMGetCalledValue(instruction);
      if (LLVMIsAFunction(callee) == nullptr || LLVMIsDeclaration(callee) == 0) last_load = nullptr;
    }
  }
}

}  // namespace

void HookScalarCode(LLVMModuleRef module) {
  const ValueFlow flow(module);
  for (Value function : DefinedFunctions(module)) {
    for (Block block : BlocksOf(function)) HookBlock(block, flow, LLVMGetModuleDataLayout(module));
  }
}

}  // namespace tilecheck::lowering

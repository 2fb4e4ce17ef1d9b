#include "tools/build/lowering/quiet_code.h"

#include <algorithm>

namespace tilecheck::lowering {
namespace {

constexpr std::string_view kQuietModelCalls[] = {
    "tilecheck_vector",         "tilecheck_scalar",           "tilecheck_set_mask",
    "tilecheck_control",        "tilecheck_set_control",      "tilecheck_set_compare_mask",
    "tilecheck_copy_within_ub", "tilecheck_rearrange",        "tilecheck_scatter",
    "tilecheck_load_register",  "tilecheck_store_register",   "tilecheck_select_scratch",
    "tilecheck_needs_free_ub",  "tilecheck_over_limit",       "tilecheck_locate_library_scratch",
    "tilecheck_set_event",      "tilecheck_wait_event",       "tilecheck_pipe_barrier",
    "tilecheck_expect_global",  "tilecheck_expect_in_buffer", "tilecheck_is_real"};

bool IsUsedOnlyIn(Value pointer, const BlockSet& blocks) {
  return std::ranges::all_of(UsersOf(pointer), [&](Value user) {
    if (LLVMIsAGetElementPtrInst(user) != nullptr) return IsUsedOnlyIn(user, blocks);
    if (LLVMIsACallInst(user) != nullptr && NameOf(LLVMGetCalledValue(user)).starts_with("llvm.lifetime")) return true;
    return blocks.contains(LLVMGetInstructionParent(user));
  });
}

bool PointsAtVariableOf(Value pointer, const BlockSet& blocks) {
  while (LLVMIsAGetElementPtrInst(pointer) != nullptr) pointer = LLVMGetOperand(pointer, 0);
  return LLVMIsAAllocaInst(pointer) != nullptr && IsUsedOnlyIn(pointer, blocks);
}

bool IsQuietStore(Value store, const BlockSet& blocks) {
  const LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(store, 0)));
  const bool is_float = kind == LLVMFloatTypeKind || kind == LLVMHalfTypeKind || kind == LLVMBFloatTypeKind;
  Value pointer = LLVMGetOperand(store, 1);
  return (is_float && PointsAtVariable(pointer)) || PointsAtVariableOf(pointer, blocks);
}

}  // namespace

bool QuietCode::Holds(const BlockSet& blocks) {
  for (Block block : blocks) {
    for (Value instruction : InstructionsOf(block)) {
      const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
      if (opcode == LLVMStore && !IsQuietStore(instruction, blocks)) return false;
      if (opcode == LLVMCall && !IsQuietCall(instruction, blocks)) return false;
    }
  }
  return true;
}

bool QuietCode::IsQuietCall(Value call, const BlockSet& blocks) {
  if (LLVMIsAMemIntrinsic(call) != nullptr) return PointsAtVariableOf(LLVMGetOperand(call, 0), blocks);
  Value callee = LLVMGetCalledValue(call);
  if (LLVMIsAFunction(callee) == nullptr) return false;
  if (LLVMIsDeclaration(callee) == 0) return IsQuietFunction(callee);
  // The other functions without a body are LLVM's own and those of the maths library.
  const std::string_view name = NameOf(callee);
  return !name.starts_with("tilecheck_") || std::ranges::count(kQuietModelCalls, name) != 0;
}

bool QuietCode::IsQuietFunction(Value function) {
  // A function that calls itself meets this first answer.
  const auto [known, is_new] = functions_.try_emplace(function, false);
  if (!is_new) return known->second;
  const std::vector<Block> blocks = BlocksOf(function);
  const bool is_quiet = Holds({blocks.begin(), blocks.end()});
  functions_[function] = is_quiet;
  return is_quiet;
}

}  // namespace tilecheck::lowering

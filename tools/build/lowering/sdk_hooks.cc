#include "tools/build/lowering/sdk_hooks.h"

#include <algorithm>

#include "tools/build/lowering/ir.h"

namespace tilecheck::lowering {
namespace {

struct SdkHook {
  /// The start and the end of the function's mangled name. Template arguments lie between them.
  std::string_view starts;
  std::string_view ends;
  /// Called at the function's start and at its returns, with as many of its arguments as the hook takes.
  const char* before;
  const char* after;
};

constexpr SdkHook kSdkHooks[] = {
    // The first that fits is taken. The form for a TBuf has the buffer's position as its template argument.
    {"_ZN7AscendC5TPipe10InitBufferILNS_9TPositionE", "", "tilecheck_before_allocation",
     "tilecheck_after_scratch_allocation"},
    {"_ZN7AscendC5TPipe10InitBufferI", "", "tilecheck_before_allocation", "tilecheck_after_allocation"},
    {"_ZN7AscendC5TPipe11InitBufPoolI", "", "tilecheck_before_allocation", "tilecheck_after_allocation"},
    {"_ZN7AscendC5TPipe9ResetPoolEv", "", "tilecheck_before_pipe_reset", nullptr},
    {"_ZN7AscendC8TQueBindI", "11AllocBufferEv", "tilecheck_before_queue_alloc", nullptr},
    {"_ZN7AscendC8TQueBindI", "5DeQueEv", "tilecheck_before_dequeue", nullptr},
    {"_ZNK7AscendC12GlobalTensorI", "8GetValueEm", "tilecheck_before_global_scalar", nullptr},
};

void CallHook(const char* name, Value function, Value before) {
  Value hook = name == nullptr ? nullptr : LLVMGetNamedFunction(LLVMGetGlobalParent(function), name);
  if (hook == nullptr || LLVMCountParams(hook) > LLVMCountParams(function)) return;
  Values arguments;
  for (unsigned i = 0; i < LLVMCountParams(hook); ++i) {
    Value argument = LLVMGetParam(function, i);
    if (LLVMTypeOf(argument) != LLVMTypeOf(LLVMGetParam(hook, i))) return;
    arguments.push_back(argument);
  }
  Inserter(before).Call(name, arguments);
}

}  // namespace

void HookSdkFunctions(LLVMModuleRef module) {
  for (Value function : DefinedFunctions(module)) {
    const std::string_view name = NameOf(function);
    const auto* hook = std::ranges::find_if(
        kSdkHooks, [&](const SdkHook& each) { return name.starts_with(each.starts) && name.ends_with(each.ends); });
    if (hook == std::end(kSdkHooks)) continue;
    const Values instructions = InstructionsOf(function);
    CallHook(hook->before, function, *std::ranges::find(instructions, nullptr, LLVMIsAAllocaInst));
    for (Value instruction : instructions) {
      if (LLVMIsAReturnInst(instruction) != nullptr) CallHook(hook->after, function, instruction);
    }
  }
}

}  // namespace tilecheck::lowering

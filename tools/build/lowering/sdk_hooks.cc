#include "tools/build/lowering/sdk_hooks.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "tools/build/lowering/ir.h"

namespace tilecheck::lowering {
namespace {

struct SdkHook {
  /// The start of the function's mangled name, a part of it, and its end. Template arguments lie between them.
  std::string_view starts;
  std::string_view holds;
  std::string_view ends;
  /// Called at the function's start and at its returns, with as many of its arguments as the hook takes.
  const char* before = nullptr;
  const char* after = nullptr;
  /// Called at its returns, with its result.
  const char* with_result = nullptr;
  /// Called in its place.
  const char* instead = nullptr;
};

constexpr std::string_view kQueue = "_ZN7AscendC8TQueBindI";

// The first that fits is taken. fakers/device/sdk/pipe_hooks.h does not compile over an SDK that lacks one of the
// pipe's or the queues' functions, so none of those can go unhooked because it was renamed.
constexpr SdkHook kSdkHooks[] = {
    // The form for a TBuf has the buffer's position as its template argument.
    {"_ZN7AscendC5TPipe10InitBufferILNS_9TPositionE", "", "", "tilecheck_before_allocation",
     "tilecheck_after_scratch_allocation"},
    {"_ZN7AscendC5TPipe10InitBufferI", "", "", "tilecheck_before_allocation", "tilecheck_after_allocation"},
    {"_ZN7AscendC5TPipe11InitBufPoolI", "", "", "tilecheck_before_allocation", "tilecheck_after_allocation"},
    {"_ZN7AscendC5TPipe9ResetPoolEv", "", "", "tilecheck_before_pipe_reset"},
    {kQueue, "", "11AllocBufferEv", "tilecheck_before_queue_alloc"},
    {kQueue, "5EnQue", "Ph", "tilecheck_before_enqueue"},
    {kQueue, "", "5DeQueEv", "tilecheck_before_dequeue", nullptr, "tilecheck_after_dequeue"},
    {kQueue, "5DeQueIL", "Phv", "tilecheck_before_dequeue", nullptr, "tilecheck_after_dequeue"},
    {"_ZN7AscendC14PopStackBufferI", "", "", "tilecheck_before_library_scratch"},
    {"_ZNK7AscendC12GlobalTensorI", "", "8GetValueEm", "tilecheck_before_global_scalar"},
    {"_ZN7AscendC14GetHcclContextI", "", "", "tilecheck_before_hccl_context"},
    {.starts = "_ZN7AscendC15SoftSyncAllImplI",
     .holds = "",
     .ends = "",
     .instead = "tilecheck_instead_of_soft_barrier"},
    {.starts = "_ZN7AscendC5IBSetI", .holds = "", .ends = "", .instead = "tilecheck_instead_of_post"},
    {.starts = "_ZN7AscendC6IBWaitI", .holds = "", .ends = "", .instead = "tilecheck_instead_of_await_post"},
};

class FunctionHooker {
 public:
  explicit FunctionHooker(Value function) : function_(function) {
    for (unsigned i = 0; i < LLVMCountParams(function); ++i) parameters_.push_back(LLVMGetParam(function, i));
  }

  void Apply(const SdkHook& hook) {
    if (hook.instead != nullptr) {
      Value replacement = FindHook(hook.instead);
      if (LLVMGlobalGetValueType(replacement) != LLVMGlobalGetValueType(function_)) Refuse(hook.instead);
      return LLVMReplaceAllUsesWith(function_, replacement);
    }
    const Values instructions = InstructionsOf(function_);
    Call(hook.before, parameters_, *std::ranges::find(instructions, nullptr, LLVMIsAAllocaInst));
    for (Value instruction : instructions) {
      if (LLVMIsAReturnInst(instruction) == nullptr) continue;
      Call(hook.after, parameters_, instruction);
      Call(hook.with_result, LLVMGetNumOperands(instruction) == 0 ? Values{} : Values{LLVMGetOperand(instruction, 0)},
           instruction);
    }
  }

 private:
  [[noreturn]] void Refuse(const char* hook) const {
    throw std::runtime_error(fmt::format(
        "the SDK's function {} does not fit the hook {}, so the device model could not follow it; try another "
        "version of the SDK",
        NameOf(function_), hook));
  }

  Value FindHook(const char* name) const {
    Value hook = LLVMGetNamedFunction(LLVMGetGlobalParent(function_), name);
    if (hook == nullptr) Refuse(name);
    return hook;
  }

  void Call(const char* name, Values arguments, Value before) const {
    if (name == nullptr) return;
    Value hook = FindHook(name);
    if (LLVMCountParams(hook) > arguments.size()) Refuse(name);
    arguments.resize(LLVMCountParams(hook));
    for (unsigned i = 0; i < arguments.size(); ++i) {
      if (LLVMTypeOf(arguments[i]) != LLVMTypeOf(LLVMGetParam(hook, i))) Refuse(name);
    }
    Inserter(before).Call(name, arguments);
  }

  Value function_;
  Values parameters_;
};

}  // namespace

void HookSdkFunctions(LLVMModuleRef module) {
  // The built-in core has functions of the same names, which tell the model by themselves.
  if (LLVMGetNamedFunction(module, kSdkHooks[0].before) == nullptr) return;
  for (Value function : DefinedFunctions(module)) {
    const std::string_view name = NameOf(function);
    const auto* hook = std::ranges::find_if(kSdkHooks, [&](const SdkHook& each) {
      return name.starts_with(each.starts) && name.find(each.holds) != std::string_view::npos &&
             name.ends_with(each.ends);
    });
    if (hook != std::end(kSdkHooks)) FunctionHooker(function).Apply(*hook);
  }
}

}  // namespace tilecheck::lowering

// Lets the device model see what the SDK's pipe and queues do.
#pragma once

#include <llvm-c/Core.h>

namespace tilecheck::lowering {

/// The SDK allocates buffers and runs its queues in plain C++, with no instruction to intercept. This makes the
/// functions that do so call those of fakers/device/sdk/pipe_hooks.h. Run it before the optimiser inlines them. It does
/// nothing to a module that lacks the hooks, and throws std::runtime_error if a function does not fit its hook.
void HookSdkFunctions(LLVMModuleRef module);

}  // namespace tilecheck::lowering

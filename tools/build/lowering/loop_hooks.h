// Lets the device model see a loop that never ends although it never calls the model.
#pragma once

#include <llvm-c/Core.h>

namespace tilecheck::lowering {

/// A loop that stores nothing and calls nothing has no state but its variables. If one turn leaves them all as they
/// were, so will every other. Each such loop tests for that before it jumps back. Run this before HookScalarCode.
void HookIdleLoops(LLVMModuleRef module);

}  // namespace tilecheck::lowering

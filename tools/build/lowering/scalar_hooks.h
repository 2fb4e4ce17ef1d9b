// Sends the kernel's own loads, stores and divisions through the device model.
#pragma once

#include <llvm-c/Core.h>

namespace tilecheck::lowering {

/// A pointer into the UB counts from 0 and one into global memory is virtual, so neither can be followed as it is. Each
/// access that may be to device memory is given the address that a call of fakers/device/machine/calls.h returns for
/// it. Run this after the optimiser, which keeps most variables out of memory and removes what the kernel never uses.
void HookScalarCode(LLVMModuleRef module);

}  // namespace tilecheck::lowering

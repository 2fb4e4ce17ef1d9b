// Turns a kernel's unoptimised LLVM bitcode into an object file in which every access to device memory goes through the
// device model. It prints the calls of the model that the kernel can make, one to a line.
#include <fmt/format.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <stdexcept>

#include "tools/build/lowering/ir.h"
#include "tools/build/lowering/loop_hooks.h"
#include "tools/build/lowering/scalar_hooks.h"
#include "tools/build/lowering/sdk_hooks.h"

namespace tilecheck::lowering {
namespace {

LLVMModuleRef ReadModule(const char* path) {
  LLVMMemoryBufferRef bitcode = nullptr;
  char* message = nullptr;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bitcode, &message) != 0) throw std::runtime_error(message);
  LLVMModuleRef module = nullptr;
  if (LLVMParseBitcodeInContext2(LLVMContextCreate(), bitcode, &module) != 0) {
    throw std::runtime_error("the LLVM library cannot read the compiler's bitcode");
  }
  return module;
}

// The code spends its time in the model, so generating it quickly matters more than generating it well.
LLVMTargetMachineRef MachineFor(LLVMModuleRef module) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
  LLVMTargetRef target = nullptr;
  char* message = nullptr;
  if (LLVMGetTargetFromTriple(LLVMGetTarget(module), &target, &message) != 0) throw std::runtime_error(message);
  return LLVMCreateTargetMachine(target, LLVMGetTarget(module), "", "", LLVMCodeGenLevelNone, LLVMRelocPIC,
                                 LLVMCodeModelDefault);
}

// Then the optimiser removes all that the entry does not reach, and inlines more.
void HideAllButEntry(LLVMModuleRef module) {
  for (Value function : DefinedFunctions(module)) {
    if (NameOf(function) == "tilecheck_run_core") continue;
    LLVMSetLinkage(function, LLVMInternalLinkage);
    LLVMSetVisibility(function, LLVMDefaultVisibility);
  }
}

void PrintModelCalls(LLVMModuleRef module) {
  for (Value function = LLVMGetFirstFunction(module); function != nullptr; function = LLVMGetNextFunction(function)) {
    if (LLVMIsDeclaration(function) != 0 && LLVMGetFirstUse(function) != nullptr &&
        NameOf(function).starts_with("tilecheck_"))
      fmt::print("{}\n", NameOf(function));
  }
}

void Lower(const char* input, const char* output) {
  LLVMModuleRef module = ReadModule(input);
  LLVMTargetMachineRef machine = MachineFor(module);
  HookSdkFunctions(module);
  HideAllButEntry(module);
  if (LLVMErrorRef error = LLVMRunPasses(module, "globaldce,default<O1>", machine, LLVMCreatePassBuilderOptions())) {
    throw std::runtime_error(LLVMGetErrorMessage(error));
  }
  PrintModelCalls(module);
  HookIdleLoops(module);
  HookScalarCode(module);
  char* message = nullptr;
  if (LLVMTargetMachineEmitToFile(machine, module, output, LLVMObjectFile, &message) != 0) {
    throw std::runtime_error(message);
  }
}

}  // namespace
}  // namespace tilecheck::lowering

/// Returns an exit status.
extern "C" int TilecheckLower(const char* bitcode, const char* object) {
  try {
    tilecheck::lowering::Lower(bitcode, object);
    return 0;
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "error: {}\n", error.what());
    return 1;
  }
}

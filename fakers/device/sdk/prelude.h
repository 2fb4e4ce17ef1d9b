// What a kernel is compiled over when the user's asc-devkit is given: the layer that the device compiler would provide,
// then the SDK itself, then what lets the model see into it.
#pragma once

// The C library declares some of the names that the SIMT headers define, and must do so first.
#include <cmath>
#include <cstdlib>
#include <limits>
#include <tuple>
#include <utility>

// The SIMT headers define these two anew, which the C library's declarations do not allow under the same names.
#define labs device_labs
#define llabs device_llabs

#include "fakers/device/common/keywords.h"
#include "fakers/device/common/pipes.h"
#include "fakers/device/sdk/copy_instructions.h"
#include "fakers/device/sdk/cube_instructions.h"
#include "fakers/device/sdk/scalar_instructions.h"
#if __NPU_ARCH__ == 3510
#include "fakers/device/sdk/register_instructions.h"
#include "fakers/device/sdk/simt_instructions.h"
#else
#include "fakers/device/sdk/vector_instructions.h"
#endif

// `asm volatile(...)` is the device's assembly, which no host runs. The SDK uses it for timers and delays.
#define asm
#define __asm__
#define volatile(...)
#define __volatile__(...)
// The C library uses `asm` to rename functions, none of which a kernel calls.
#undef __REDIRECT
#undef __REDIRECT_NTH
#undef __REDIRECT_NTHNL
#define __REDIRECT(name, parameters, alias) name parameters
#define __REDIRECT_NTH(name, parameters, alias) name parameters noexcept
#define __REDIRECT_NTHNL(name, parameters, alias) name parameters noexcept

// The device compiler opens this namespace.
namespace __asc_aicore {}
using namespace __asc_aicore;

// The device's linker puts this at the start of the UB. A weak symbol that nothing defines has the same address, 0.
namespace AscendC {
extern uint32_t dynamicStartUB[] __attribute__((weak));
}

// The order matters from here on.
// clang-format off
#include "kernel_operator.h"
#if __NPU_ARCH__ == 3510 && __has_include("simt_api/asc_simt.h")
#include "simt_api/asc_simt.h"
#include "simt_api/asc_fp16.h"
#include "simt_api/asc_bf16.h"
using namespace __asc_simt_vf;
#endif
#include "utils/tiling/template_argument.h"

#include "fakers/device/common/declarations.h"
#include "fakers/device/common/entry.h"
#include "fakers/device/common/tiling_macros.h"
#include "fakers/device/sdk/pipe_hooks.h"
// clang-format on

// The SDK makes this a variable unless it is defined. Each variant defines it as its key.
#undef TILING_KEY_VAR

// A survey reads these as they are written.
#undef ASCENDC_TPL_DTYPE_DECL
#undef ASCENDC_TPL_DATATYPE_DECL
#undef ASCENDC_TPL_FORMAT_DECL
#undef ASCENDC_TPL_UINT_DECL
#undef ASCENDC_TPL_BOOL_DECL
#undef ASCENDC_TPL_KERNEL_TYPE_DECL
#undef ASCENDC_TPL_ARGS_SEL
#undef ASCENDC_TPL_DTYPE_SEL
#undef ASCENDC_TPL_DATATYPE_SEL
#undef ASCENDC_TPL_FORMAT_SEL
#undef ASCENDC_TPL_UINT_SEL
#undef ASCENDC_TPL_BOOL_SEL
#undef ASCENDC_TPL_TILING_STRUCT_SEL
#undef ASCENDC_TPL_KERNEL_TYPE_SEL
#undef ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL

namespace tilecheck::device {

inline void StartCore(uint64_t workspace) {
  g_sysWorkspaceReserved = reinterpret_cast<uint8_t*>(workspace);
#if __NPU_ARCH__ == 3510
  blockIdx.x = static_cast<uint32_t>(IndexInKind());
  gridDim.x = static_cast<uint32_t>(CountOfKind());
#endif
}

}  // namespace tilecheck::device

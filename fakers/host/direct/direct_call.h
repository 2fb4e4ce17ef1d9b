// Runs code that launches kernels as if it were a tiling function.
#pragma once

#include <functional>
#include <stdexcept>

#include "fakers/host/direct/launch_log.h"

namespace tilecheck::direct {

/// A mistake of the host's code that is no refusal. It ends the call as an uncaught exception.
class HostFault : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Where a refusal that names no place of its own is said to come from.
struct CallSite {
  const char* file;
  int line;
};

/// The case is accepted if `call` launches a kernel, and rejected if it returns without one or throws, since PyTorch
/// passes an exception on to Python.
ge::graphStatus RunDirectCall(gert::TilingContext& context, CallerKind caller, CallSite site,
                              const std::function<void()>& call);

/// The host asks for bytes of this allocation that are not known. A program ends here, since it only goes on to check
/// its results. A function cannot be followed any further.
[[noreturn]] void StopAtUnknownContents(const Allocation& allocation);

/// A copy that leaves its allocation would damage another on the device, so it throws HostFault.
void RequireInside(const DevicePlace& place, uint64_t bytes);

}  // namespace tilecheck::direct

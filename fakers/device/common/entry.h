// Calls a kernel's entry with the addresses of a launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "fakers/device/common/direct_entry.h"
#include "fakers/device/common/pipes.h"

namespace tilecheck::device {

template <class... Parameters, size_t... kIndexes>
inline void CallEntry(void (*entry)(Parameters...), const uint64_t* arguments, std::index_sequence<kIndexes...>) {
  entry((Parameters)arguments[kIndexes]...);
}

template <class... Parameters>
inline void CallEntry(void (*entry)(Parameters...), const uint64_t* arguments) {
  CallEntry(entry, arguments, std::index_sequence_for<Parameters...>());
}

/// What the code that CANN puts around a mixed kernel of the 910B does. The messages are zeros from the start here.
inline void AnnounceClearedMessages() {
  if (kIsCubeCore && __NPU_ARCH__ == 2201 && tilecheck_core.is_mixed)
    tilecheck_set_core_flag(FlagScope::kCubeAndVectorCores, kMessagesClearedFlag);
}

}  // namespace tilecheck::device

/// The one function that the runner calls. Each front end defines StartCore.
#define TILECHECK_ENTRY(...)                                                                                     \
  extern "C" __attribute__((visibility("default"))) void tilecheck_run_core(const uint64_t* tilecheck_arguments, \
                                                                            uint64_t tilecheck_workspace) {      \
    ::tilecheck::device::StartCore(tilecheck_workspace);                                                         \
    ::tilecheck::device::AnnounceClearedMessages();                                                              \
    ::tilecheck::device::CallEntry(&__VA_ARGS__, tilecheck_arguments);                                           \
  }

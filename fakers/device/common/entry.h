// Calls a kernel's entry with the addresses of a launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "fakers/device/common/direct_entry.h"

namespace tilecheck::device {

template <class... Parameters, size_t... kIndexes>
inline void CallEntry(void (*entry)(Parameters...), const uint64_t* arguments, std::index_sequence<kIndexes...>) {
  entry((Parameters)arguments[kIndexes]...);
}

template <class... Parameters>
inline void CallEntry(void (*entry)(Parameters...), const uint64_t* arguments) {
  CallEntry(entry, arguments, std::index_sequence_for<Parameters...>());
}

}  // namespace tilecheck::device

/// The one function that the runner calls. Each front end defines StartCore, and the build says whether the
/// kernel has declared a task type without cube cores.
#define TILECHECK_ENTRY(...)                                                                                     \
  extern "C" __attribute__((visibility("default"))) void tilecheck_run_core(const uint64_t* tilecheck_arguments, \
                                                                            uint64_t tilecheck_workspace) {      \
    ::tilecheck::device::StartCore(tilecheck_workspace);                                                         \
    if (TILECHECK_VECTOR_CORES_ONLY) tilecheck_vector_cores_only();                                              \
    ::tilecheck::device::CallEntry(&__VA_ARGS__, tilecheck_arguments);                                           \
  }

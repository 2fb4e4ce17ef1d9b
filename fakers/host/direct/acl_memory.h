// The calls of AscendCL around a launch: memory, copies, streams and events. Nothing runs, so nothing is waited for.
#pragma once

#include <type_traits>

#include "fakers/host/probe/probe.h"
#include "fakers/host/toolkit/acl_runtime.h"

using aclFloat16 = uint16_t;

constexpr aclError ACL_ERROR_RT_MEMORY_ALLOCATION = 207001;
constexpr uint32_t ACL_EVENT_SYNC = 1;
constexpr uint32_t ACL_EVENT_CAPTURE_STREAM_PROGRESS = 2;
constexpr uint32_t ACL_EVENT_TIME_LINE = 8;

enum aclrtMemMallocPolicy { ACL_MEM_MALLOC_HUGE_FIRST, ACL_MEM_MALLOC_HUGE_ONLY, ACL_MEM_MALLOC_NORMAL_ONLY };
enum aclrtMemcpyKind {
  ACL_MEMCPY_HOST_TO_HOST,
  ACL_MEMCPY_HOST_TO_DEVICE,
  ACL_MEMCPY_DEVICE_TO_HOST,
  ACL_MEMCPY_DEVICE_TO_DEVICE,
  ACL_MEMCPY_DEFAULT,
};
enum aclrtLastErrLevel { ACL_RT_THREAD_LEVEL };

namespace tilecheck::direct {

/// As aclrtMemcpy. `type_marker` stands for the type of the source, and may be null.
aclError CopyMemory(void* to, size_t capacity, const void* from, size_t bytes, const void* type_marker);

/// Gives the handle of a stream, a context or an event.
aclError MakeHandle(void** handle);

template <class T>
const void* MarkerOfStruct() {
  if constexpr (std::is_class_v<T> && !std::is_convertible_v<T, double>) return &probe::type_marker<T>;
  return nullptr;
}

}  // namespace tilecheck::direct

aclError aclrtMalloc(void** address, size_t bytes, aclrtMemMallocPolicy policy);
aclError aclrtFree(void* address);
aclError aclrtMallocHost(void** address, size_t bytes);
aclError aclrtFreeHost(void* address);
aclError aclrtMemset(void* address, size_t capacity, int32_t value, size_t bytes);

// The addresses say where each side lies, so the kind of a copy is not needed.
inline aclError aclrtMemcpy(void* to, size_t capacity, const void* from, size_t bytes, aclrtMemcpyKind) {
  return tilecheck::direct::CopyMemory(to, capacity, from, bytes, nullptr);
}
/// Knowing the type of what is copied gives the plan's fields their names.
template <class T, class = std::enable_if_t<std::is_class_v<T>>>
aclError aclrtMemcpy(void* to, size_t capacity, const T* from, size_t bytes, aclrtMemcpyKind) {
  return tilecheck::direct::CopyMemory(to, capacity, from, bytes,
                                       bytes == sizeof(T) ? tilecheck::direct::MarkerOfStruct<T>() : nullptr);
}
template <class Source>
aclError aclrtMemcpyAsync(void* to, size_t capacity, Source from, size_t bytes, aclrtMemcpyKind kind, aclrtStream) {
  return aclrtMemcpy(to, capacity, from, bytes, kind);
}
inline aclError aclrtMemsetAsync(void* address, size_t capacity, int32_t value, size_t bytes, aclrtStream) {
  return aclrtMemset(address, capacity, value, bytes);
}

inline aclError aclInit(const char* /*configuration*/) { return ACL_SUCCESS; }
inline aclError aclFinalize() { return ACL_SUCCESS; }
inline aclError aclrtSetDevice(int32_t /*device*/) { return ACL_SUCCESS; }
inline aclError aclrtResetDevice(int32_t /*device*/) { return ACL_SUCCESS; }
inline aclError aclrtCreateContext(aclrtContext* context, int32_t /*device*/) {
  return tilecheck::direct::MakeHandle(context);
}
inline aclError aclrtSetCurrentContext(aclrtContext) { return ACL_SUCCESS; }
inline aclError aclrtDestroyContext(aclrtContext) { return ACL_SUCCESS; }
inline aclError aclrtCreateStream(aclrtStream* stream) { return tilecheck::direct::MakeHandle(stream); }
inline aclError aclrtDestroyStream(aclrtStream) { return ACL_SUCCESS; }
inline aclError aclrtSynchronizeStream(aclrtStream) { return ACL_SUCCESS; }
inline aclError aclrtSynchronizeStreamWithTimeout(aclrtStream, int32_t /*milliseconds*/) { return ACL_SUCCESS; }
inline aclError aclrtSynchronizeDevice() { return ACL_SUCCESS; }
inline aclError aclrtCreateEvent(aclrtEvent* event) { return tilecheck::direct::MakeHandle(event); }
inline aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flags*/) { return aclrtCreateEvent(event); }
inline aclError aclrtRecordEvent(aclrtEvent, aclrtStream) { return ACL_SUCCESS; }
inline aclError aclrtStreamWaitEvent(aclrtStream, aclrtEvent) { return ACL_SUCCESS; }
inline aclError aclrtSynchronizeEvent(aclrtEvent) { return ACL_SUCCESS; }
inline aclError aclrtDestroyEvent(aclrtEvent) { return ACL_SUCCESS; }
/// What a kernel does wrong is found by the kernel check, after the call.
inline aclError aclrtGetLastError(aclrtLastErrLevel) { return ACL_SUCCESS; }
inline const char* aclGetRecentErrMsg() { return nullptr; }

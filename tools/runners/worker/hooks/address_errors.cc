// Turns ASan's errors into faults. Plain reads and writes are taken over through the linker's --wrap, before they
// happen and without ASan's locks, so the process stays sound. Errors inside a library call come through ASan's report.
#include <cstdio>
#include <cstring>

#include "harness/isolation/symbolizer.h"
#include "tools/runners/worker/fault_trap.h"

extern "C" {
const char* __asan_locate_address(void* address, char* name, size_t name_size, void** start, size_t* size);
int __asan_address_is_poisoned(const volatile void* address);
void __asan_set_error_report_callback(void (*callback)(const char*));
void* __real_dlopen(const char* path, int flags);
}

namespace tilecheck {
namespace {

[[noreturn]] void BadAccess(const char* access, uintptr_t address, size_t bytes) {
  char name[64] = "";
  void* start = nullptr;
  size_t size = 0;
  const char* region = __asan_locate_address(reinterpret_cast<void*>(address), name, sizeof name, &start, &size);
  const auto offset = static_cast<long long>(address - reinterpret_cast<uintptr_t>(start));
  const bool inside = offset >= 0 && static_cast<size_t>(offset) + bytes <= size;
  char message[256];
  if (start == nullptr || inside) {
    std::snprintf(message, sizeof message, "%s of %zu bytes in %s memory that is out of bounds or no longer alive",
                  access, bytes, region);
  } else {
    std::snprintf(message, sizeof message, "%s of %zu bytes at offset %lld of a %zu-byte %s object %s", access, bytes,
                  offset, size, region, name);
  }
  ReportFatalFault({FindingKind::kMemory, message});
}

void OnReport(const char* report) {
  if (!InOperatorCall()) return;
  constexpr const char* kPrefix = "AddressSanitizer: ";
  const char* summary = std::strstr(report, "SUMMARY: ");
  const char* name = std::strstr(summary != nullptr ? summary : report, kPrefix);
  name = name != nullptr ? name + std::strlen(kPrefix) : "memory error";
  char message[128];
  std::snprintf(message, sizeof message, "%.*s in a library call", static_cast<int>(std::strcspn(name, " \n")), name);
  const bool exhausted = std::strstr(message, "too-big") != nullptr || std::strstr(message, kOutOfMemory) != nullptr;
  ReportFatalFault(
      {.kind = FindingKind::kMemory,
       .message = exhausted ? "one allocation asks for more than the memory limit (see --memory)" : message,
       .subject = exhausted ? "allocation" : "",
       .taints = true});
}

[[gnu::constructor]] void ListenToReports() { __asan_set_error_report_callback(OnReport); }

}  // namespace

#define TILECHECK_WRAP_ACCESS(bytes)                                                                        \
  void __wrap___asan_report_load##bytes##_noabort(uintptr_t address) { BadAccess("read", address, bytes); } \
  void __wrap___asan_report_store##bytes##_noabort(uintptr_t address) { BadAccess("write", address, bytes); }

extern "C" {
TILECHECK_WRAP_ACCESS(1)
TILECHECK_WRAP_ACCESS(2)
TILECHECK_WRAP_ACCESS(4)
TILECHECK_WRAP_ACCESS(8)
TILECHECK_WRAP_ACCESS(16)

// Tiling loads HCCL by a path that it puts together. ASan does not look at that path, so one that is no longer alive
// would only show as a library that cannot be loaded.
void* __wrap_dlopen(const char* path, int flags) {
  if (path != nullptr && InOperatorCall() && __asan_address_is_poisoned(path) != 0)
    BadAccess("read", reinterpret_cast<uintptr_t>(path), 1);
  return __real_dlopen(path, flags);
}
}

}  // namespace tilecheck

// How host code launches a kernel. The builder rewrites kernels and `<<<...>>>` into the calls that are here (see
// tools/build/slicing/views.h), and each launch is recorded in place of being run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "fakers/host/probe/probe.h"

// NOLINTNEXTLINE(readability-identifier-naming): the device compiler's name
struct dim3 {
  constexpr dim3(uint32_t width = 1, uint32_t height = 1, uint32_t depth = 1) : x(width), y(height), z(depth) {}

  uint32_t x;
  uint32_t y;
  uint32_t z;
};

namespace tilecheck::direct {

/// What stands between `<<<` and `>>>`.
struct LaunchSettings {
  uint64_t blocks = 0;
  uint64_t threads = 0;
};

constexpr uint64_t CountOf(dim3 dims) { return uint64_t{dims.x} * dims.y * dims.z; }

template <class Second = std::nullptr_t>
LaunchSettings Configure(dim3 blocks, Second /*l2_control*/ = nullptr, void* /*stream*/ = nullptr) {
  return {CountOf(blocks), 0};
}

inline LaunchSettings Configure(dim3 blocks, dim3 threads, size_t /*dynamic_ub_bytes*/, void* /*stream*/) {
  return {CountOf(blocks), CountOf(threads)};
}

/// One argument of a launch. It borrows a struct.
struct HostArgument {
  enum class Kind : uint8_t { kPointer, kSigned, kUnsigned, kReal, kStruct };

  Kind kind = Kind::kPointer;
  uint64_t integer = 0;
  double real = 0;
  const void* object = nullptr;
  size_t size = 0;
  const void* type_marker = nullptr;
};

template <class T>
HostArgument ArgumentOf(const T& value) {
  using Kind = HostArgument::Kind;
  if constexpr (std::is_null_pointer_v<T>) {
    return {};
  } else if constexpr (std::is_pointer_v<T> || std::is_array_v<T>) {
    return {Kind::kPointer, reinterpret_cast<uint64_t>(value)};
  } else if constexpr (std::is_enum_v<T>) {
    return ArgumentOf(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::is_integral_v<T>) {
    return {std::is_signed_v<T> ? Kind::kSigned : Kind::kUnsigned, static_cast<uint64_t>(value),
            static_cast<double>(value)};
  } else if constexpr (std::is_convertible_v<T, double>) {
    return {Kind::kReal, 0, static_cast<double>(value)};
  } else {
    return {Kind::kStruct, 0, 0, &value, sizeof value, &probe::type_marker<T>};
  }
}

/// `kernel` is a name, or a signature as `__PRETTY_FUNCTION__` writes it. `parameters` holds the names of the kernel's
/// parameters as far as they are known, with spaces between them and a `*` before that of the system's workspace.
void RecordLaunch(LaunchSettings settings, const char* kernel, const char* source, const char* parameters,
                  std::initializer_list<HostArgument> arguments);

template <class... Arguments>
void RecordKernel(LaunchSettings settings, const char* kernel, const char* source, const char* parameters,
                  const Arguments&... arguments) {
  RecordLaunch(settings, kernel, source, parameters, {ArgumentOf(arguments)...});
}

/// Stands for the function `aclrtlaunch_NAME` that the toolkit generates for a kernel.
struct Launcher {
  const char* kernel;
  const char* source;
  const char* parameters;

  template <class... Arguments>
  uint32_t operator()(uint32_t blocks, void* /*stream*/, const Arguments&... arguments) const {
    RecordLaunch({blocks, 0}, kernel, source, parameters, {LauncherArgument(arguments)...});
    return 0;
  }

 private:
  // That function takes a struct by its address on the host, and the kernel gets the struct itself.
  template <class T>
  static HostArgument LauncherArgument(const T& value) {
    if constexpr (std::is_pointer_v<T> && std::is_class_v<std::remove_pointer_t<T>>) {
      if (value != nullptr && !IsOnDevice(value)) return ArgumentOf(*value);
    }
    return ArgumentOf(value);
  }
  static bool IsOnDevice(const void* address);
};

}  // namespace tilecheck::direct

#define ACLRT_LAUNCH_KERNEL(kernel) aclrtlaunch_##kernel
#define TILECHECK_LAUNCH_SETTINGS ::tilecheck::direct::LaunchSettings tilecheck_settings
#define TILECHECK_RECORD_LAUNCH(...) \
  ::tilecheck::direct::RecordKernel(tilecheck_settings, __PRETTY_FUNCTION__, __BASE_FILE__, __VA_ARGS__)

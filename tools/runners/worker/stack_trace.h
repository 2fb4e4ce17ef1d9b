// The current call stack, as addresses that a symbolizer can look up in the worker program.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tilecheck {

/// The function that called a sanitizer's hook.
struct Caller {
  void* return_address = nullptr;
  void* frame = nullptr;
};

/// Fixed in size, so that a signal handler can take one.
struct StackTrace {
  std::array<void*, 48> frames{};  ///< Innermost first.
  int depth = 0;
  const void* exact = nullptr;  ///< The one frame that is an interrupted instruction and not a return address.

  void Capture();

  /// Many times quicker than Capture, for a caller in the operator's code, which keeps frame pointers. It ends at the
  /// first caller outside the program.
  void FollowFramePointers(Caller caller);

  /// Drops the inner frames that `other` does not share, but for the one that the shared frames called.
  void KeepCommon(const StackTrace& other);

  /// The frames that lie in the program, and not in a shared library.
  std::vector<uint64_t> ProgramAddresses() const;
};

}  // namespace tilecheck

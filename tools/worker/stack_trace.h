// The current call stack, as addresses that a symbolizer can look up in the worker program.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tilecheck {

/// Fixed in size, so that a signal handler can take one.
struct StackTrace {
  std::array<void*, 48> frames{};  ///< Innermost first.
  int depth = 0;
  const void* exact = nullptr;  ///< The one frame that is an interrupted instruction and not a return address.

  void Capture();

  /// Drops the inner frames that `other` does not share, but for the one that the shared frames called.
  void KeepCommon(const StackTrace& other);

  /// The frames that lie in the program, and not in a shared library.
  std::vector<uint64_t> ProgramAddresses() const;
};

}  // namespace tilecheck

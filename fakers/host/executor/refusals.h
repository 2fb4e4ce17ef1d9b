// A route refuses tiling data and workspaces beyond its limits, mostly with a null pointer. This names the limit as the
// fault, in place of whatever the operator does next.
#pragma once

#include <span>

#include "fakers/host/probe/observer.h"

namespace tilecheck {

class Refusals {
 public:
  /// Starts a call. `buffer` is empty if the case chose its capacity, since a refusal is then what it asks for.
  void Begin(std::span<const uint8_t> buffer) { *this = Refusals(buffer); }
  Refusals() = default;

  void NoteData(const void* address, size_t needed, probe::DataExtent extent);
  /// The latest request for workspaces counts, since an operator may ask again for fewer.
  void NoteWorkspaces(uint64_t count) { workspaces_ = count; }

  /// Adds the findings of the call that has just ended. An operator that notices a refusal and rejects the case gets
  /// a warning, unless its struct can never fit.
  void Judge(Outcome& outcome) const;

 private:
  explicit Refusals(std::span<const uint8_t> buffer) : buffer_(buffer) {}

  std::span<const uint8_t> buffer_;
  uint64_t needed_bytes_ = 0;
  bool never_fits_ = false;
  uint64_t workspaces_ = 0;
};

}  // namespace tilecheck

// The stream of one core's instructions, and the listeners that hear it.
#pragma once

#include "fakers/device/machine/bounds.h"
#include "fakers/device/machine/core_clocks.h"
#include "fakers/device/machine/origin.h"
#include "fakers/device/machine/pipe_order.h"
#include "fakers/device/machine/progress.h"
#include "fakers/device/machine/rendezvous.h"

namespace tilecheck::device {

/// What the cores of one run share.
struct Device {
  /// Borrows all four.
  Device(const Launch& launch, const std::vector<Conflict>& conflicts, Sites& sites, Fibres& fibres);

  const Launch& launch;
  Journal journal;
  CoreClocks clocks;
  Rendezvous rendezvous;
  Footprints footprints;
  Contests contests;
  GlobalContents contents;
  UbPeak ub_peak;
};

class Stream {
 public:
  /// Borrows the device.
  explicit Stream(Device& device);

  /// Hands the instruction to each listener. An access that lay outside its memory has no space afterwards.
  void Issue(Instruction& instruction);
  /// For an instruction that touches nothing, such as a copy of no bytes.
  void IssueEmpty(uint32_t site);

  /// An access to the UB. It is meant for `buffer`, or if that is kNoBuffer for the one in which it starts.
  void SetLocal(Access& access, uint64_t address, uint64_t row_bytes, uint32_t buffer, uint32_t alignment) const;
  /// An access to global memory. It ends the core if the address belongs to no region.
  void SetGlobal(Access& access, uint64_t address, uint64_t row_bytes);

  /// Reports a value that does not fit its field of an instruction.
  void OverLimit(const char* what, uint64_t value, uint64_t most);
  /// Both end the core. `what` goes on from "core 3 ".
  [[noreturn]] void Crash(const char* rule, const char* what);
  [[noreturn]] void StopAtFault(FindingKind kind, const char* rule, const char* what, uint32_t site);

  const Moment& Now() const { return device.clocks.Now(journal.Core()); }

  Device& device;
  Journal& journal;
  BufferTable buffers;
  Bounds bounds;
  PipeOrder order;
  Origin origin;

 private:
  void CheckProgress(const Instruction& instruction);

  Progress progress_;
};

}  // namespace tilecheck::device

// The stream of one core's instructions, and the listeners that hear it.
#pragma once

#include "fakers/device/machine/bounds.h"
#include "fakers/device/machine/core_clocks.h"
#include "fakers/device/machine/cube_bounds.h"
#include "fakers/device/machine/cube_origin.h"
#include "fakers/device/machine/divisions.h"
#include "fakers/device/machine/handovers.h"
#include "fakers/device/machine/origin.h"
#include "fakers/device/machine/pipe_order.h"
#include "fakers/device/machine/progress.h"
#include "fakers/device/machine/rendezvous.h"

namespace tilecheck::device {

class Stream;

/// What the cores of one run share.
struct Device {
  /// Borrows all five.
  Device(const Launch& launch, const std::vector<Conflict>& conflicts, const DivisionTrial& trial, Sites& sites,
         Fibres& fibres);

  const Launch& launch;
  Journal journal;
  CoreClocks clocks;
  Rendezvous rendezvous;
  Footprints footprints;
  Contests contests;
  GlobalContents contents;
  Divisions divisions;
  Handovers handovers;
  std::unique_ptr<Messages> messages;  ///< Null unless the launch is a mixed one.
  UbPeak ub_peak;
  std::vector<Stream*> streams;  ///< By core. Those of a block live until all its cores have ended.
};

class Stream {
 public:
  /// Borrows the device.
  Stream(Device& device, uint32_t core);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  /// Hands the instruction to each listener. An access that lay outside its memory has no space afterwards.
  void Issue(Instruction& instruction);
  /// The same for an instruction that uses a memory of the cube core.
  void IssueOnCube(Instruction& instruction);
  /// For an instruction that touches nothing, such as a copy of no bytes.
  void IssueEmpty(uint32_t site);

  /// An access to the UB. It is meant for `buffer`, or if that is kNoBuffer for the one in which it starts.
  void SetLocal(Access& access, uint64_t address, uint64_t row_bytes, uint32_t buffer, uint32_t alignment) const;
  /// An access to global memory. It ends the core if the address belongs to no region.
  void SetGlobal(Access& access, uint64_t address, uint64_t row_bytes);

  /// An access to the 950's buffer that the cores of a block share.
  void SetShared(Access& access, uint64_t address, uint64_t bytes);

  /// Reports a value that does not fit its field of an instruction.
  void OverLimit(const char* what, uint64_t value, uint64_t most);
  /// Both end the core. `what` goes on from the core's name.
  [[noreturn]] void Crash(const char* rule, const char* what);
  [[noreturn]] void StopAtFault(FindingKind kind, const char* rule, const char* what, uint32_t site);

  const Moment& Now() const { return device.clocks.Now(journal.Core()); }

  struct CubeListeners {
    CubeBounds bounds;
    CubeOrigin origin;
  };

  Device& device;
  Journal& journal;
  std::unique_ptr<CubeListeners> cube;  ///< Null on a vector core.
  BufferTable buffers;
  Bounds bounds;
  PipeOrder order;
  Origin origin;

 private:
  void CheckProgress(const Instruction& instruction);
  void ChargeForRows(const Instruction& instruction);
  /// Moves the accesses that lie in the system's part of the workspace to Space::kMessages.
  void FindMessages(Instruction& instruction);
  Author AuthorOf(const Instruction& instruction) const;
  Stream& HostOf(const Access& access);

  Progress progress_;
};

}  // namespace tilecheck::device

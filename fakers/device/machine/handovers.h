// The listener that checks the order of cube and vector cores where they hand tiles to each other: in the workspace,
// and on the 950 in each other's local memory.
#pragma once

#include <map>
#include <vector>

#include "fakers/device/machine/core_order.h"
#include "fakers/device/machine/last_users.h"

namespace tilecheck::device {

class Handovers {
 public:
  /// Borrows all three.
  Handovers(const Launch& launch, const CoreClocks& clocks, Journal& journal)
      : launch_(launch), clocks_(clocks), journal_(journal) {}

  void Hear(const Instruction& instruction, const Author& author);
  /// The core's local memory will not be used again.
  void Forget(uint32_t core) { local_.erase(core); }

  /// Those in the workspace. Whether they do harm depends on what becomes of the bytes.
  std::vector<Conflict> TakeConflicts();

 private:
  struct SharedMemory {
    LastUsers users;
    RangeMap<bool> is_shared;  // Another core has reached these bytes.
  };

  void HearGlobal(const Access& access, bool is_write, const Author& author);
  void HearLocal(const Access& access, bool is_write, const Author& author);

  const Launch& launch_;
  const CoreClocks& clocks_;
  Journal& journal_;
  std::map<uint32_t, LastUsers> global_;    // By region.
  std::map<uint32_t, SharedMemory> local_;  // By the core that it lies in.
  std::vector<Conflict> conflicts_;
};

}  // namespace tilecheck::device

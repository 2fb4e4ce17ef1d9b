// The listener that logs which core reads and writes which bytes of global memory. Coverage and the order among cores
// are judged from its logs when the launch is over.
#pragma once

#include <vector>

#include "fakers/device/machine/access_log.h"
#include "fakers/device/machine/instruction.h"
#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

struct Footprint {
  AccessLog reads;
  AccessLog writes;
  /// Bytes that copies left out because their length was rounded down.
  AccessLog dropped_reads;
  AccessLog dropped_writes;
  bool has_cached_writes = false;
};

class Footprints {
 public:
  /// Borrows both.
  Footprints(const Launch& launch, Journal& journal);

  void Hear(const Instruction& instruction, const Moment& moment);
  void NoteMultiplication(uint64_t multiply_adds, uint64_t padded);
  void NoteDropped(uint32_t region, Span span, bool is_write);

  const Footprint& Of(uint32_t region) const { return regions_[region]; }
  const std::vector<CoreWork>& Traffic() const { return traffic_; }
  /// Whether any core has computed with the vector or the cube unit, and not only moved bytes.
  bool Computes() const { return computes_; }

  /// The accesses of each core, with neighbours joined until there are few enough to draw.
  std::vector<TracedAccess> Trace() const;

 private:
  bool NeedsMoment(uint32_t region, bool is_write) const;
  void Record(const Access& access, bool is_write, Author author);

  const Launch& launch_;
  Journal& journal_;
  std::vector<Footprint> regions_;
  std::vector<CoreWork> traffic_;
  bool computes_ = false;
};

}  // namespace tilecheck::device

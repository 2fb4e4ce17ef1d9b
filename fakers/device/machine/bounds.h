// The listener that knows the sizes of tensors, buffers and memories. There is one for each core.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "fakers/device/machine/buffer_table.h"
#include "fakers/device/machine/chip.h"
#include "fakers/device/machine/instruction.h"
#include "fakers/device/machine/journal.h"
#include "fakers/device/machine/spills.h"

namespace tilecheck::device {

/// The most UB that any core of a launch allocated, and the buffers that it then had.
struct UbPeak {
  int64_t bytes = 0;
  std::vector<Buffer> buffers{};
};

class Bounds {
 public:
  /// Borrows all four.
  Bounds(const Launch& launch, Journal& journal, BufferTable& buffers, UbPeak& peak);

  /// Checks every access of the instruction to global memory or to this core's UB. One that lies outside its memory
  /// loses its space, so that the other listeners pass it over.
  void Hear(Instruction& instruction);

  /// Results that an instruction works out from bytes of a source which it has overwritten by then.
  struct SpoiledResults {
    Span span;
    uint32_t suspicion;  ///< The fault, which the journal keeps until those results are used.
  };
  std::optional<SpoiledResults> FindSpoiledResults(const Instruction& instruction);

  /// The same for one access, which may be another core's.
  void Check(Access& access, bool is_write, uint32_t site) {
    if (access.space == Space::kGlobal && !CheckGlobal(access, is_write, site)) access.space = Space::kNone;
    if (access.space == Space::kUb && !CheckLocal(access, is_write, site)) access.space = Space::kNone;
  }

  /// Reports a read of these bytes of the UB if the chip has no such bytes. A register is loaded whole, whatever the
  /// kernel wants of it, so its load is held to no tighter bound.
  void CheckRegisterLoad(Span span, uint32_t site);

  void NeedFreeUb(const char* function, uint64_t bytes);
  void AdmitLibraryScratch() { library_has_scratch_ = true; }
  void NoteThreads();

  /// Judges the buffers as a whole. Call it before they are released, and when the core ends.
  void CloseBuffers();

 private:
  bool CheckGlobal(const Access& access, bool is_write, uint32_t site);
  bool CheckLocal(const Access& access, bool is_write, uint32_t site);
  void NoteWriteToThreadsCache(Span span, uint32_t site, const Buffer* owner);
  void CheckOverrun(const Access& access, const Buffer& owner, bool is_write, uint32_t site);
  Fault LocalFault(FindingKind kind, const char* rule, Span span, bool is_write, const std::string& but, uint32_t site,
                   const Buffer* owner) const;
  void ReportLocal(FindingKind kind, const char* rule, Span span, bool is_write, const std::string& but, uint32_t site,
                   const Buffer* owner);

  const Launch& launch_;
  const Chip chip_;
  const int64_t ub_bytes_;
  Journal& journal_;
  BufferTable& buffers_;
  UbPeak& peak_;
  Spills spills_;
  uint32_t strays_ = 0;  // How often the core has gone outside an allocation.
  bool library_has_scratch_ = false;
  uint32_t threads_site_ = 0;  // Where the core first started SIMT threads, if it has.
  std::optional<Fault> write_to_threads_cache_;
  std::map<uint32_t, uint32_t> overlap_suspicions_;  // By site.
};

}  // namespace tilecheck::device

// Follows the bytes that a write has put outside its own buffer, to learn whether that does harm.
//
// Kernels use two scratch buffers as one on purpose, and the library writes at a fixed place whatever lies there. Such
// a write is a fault if the two users of the bytes get in each other's way: the other buffer is read while it holds the
// spill, or the spill is read back after the other buffer was written.
#pragma once

#include <vector>

#include "fakers/device/machine/buffer_table.h"
#include "fakers/device/machine/instruction.h"
#include "fakers/device/machine/journal.h"
#include "fakers/device/machine/range_map.h"

namespace tilecheck::device {

class Spills {
 public:
  struct Overrun {
    uint32_t buffer = kNoBuffer;  ///< The one that the write was meant for.
    uint32_t site = 0;
    Span span{};  ///< Of the whole write.
  };

  /// Borrows both.
  Spills(Journal& journal, BufferTable& buffers) : journal_(journal), buffers_(buffers) {}

  /// Call it for every access to the UB, and before Add.
  void Hear(const Access& access, bool is_write, uint32_t site) {
    if (!overruns_.empty()) Follow(access, is_write, site);
  }
  void Add(const Access& write, uint32_t site);

  /// Warns of the overruns that did no harm, unless they only took buffers that the kernel has no other use for.
  void Close();

  Fault OverrunFault(const Overrun& overrun, Severity severity) const;

 private:
  struct Spilled {
    uint32_t overrun = 0;  // One more than its index, or 0 where nothing has spilled.
    bool overwritten = false;

    bool operator==(const Spilled&) const = default;
  };

  void Follow(const Access& access, bool is_write, uint32_t site);

  Journal& journal_;
  BufferTable& buffers_;
  std::vector<Overrun> overruns_;  // The first of each buffer and site.
  RangeMap<Spilled> spilled_;
  std::vector<std::pair<Span, Spilled>> changes_;
};

}  // namespace tilecheck::device

// Finds races between cores as the run goes, in memory that they use over and over.
//
// A mixed kernel passes thousands of tiles through a few places. Logging each use, as for an output, would take memory
// without end. But the fibres run in an order that keeps every wait, so it is enough to hold each access against the
// last ones of the same bytes: the last write, and the last read by a core at each place in a block.
#pragma once

#include <array>

#include "fakers/device/machine/core_clocks.h"
#include "fakers/device/machine/range_map.h"

namespace tilecheck::device {

class LastUsers {
 public:
  /// Calls `visit` with each span that another core has used in no order with this access, that use's Author, and
  /// whether it wrote. `place` is that of the author's core in its block.
  template <class Visit>
  void Note(const Pattern& rows, bool is_write, const Author& author, uint32_t place, const CoreClocks& clocks,
            const Visit& visit) {
    const auto is_unordered = [&](const Use& use) {
      return use.site != 0 && !clocks.IsBefore({.core = use.core, .time = use.time}, author.moment);
    };
    const auto compare = [&](const RangeMap<Use>& uses, bool wrote) {
      if (uses.RangeCount() == 1) return;
      rows.ForEachSpan([&](Span row) {
        uses.ForEach(row, [&](Span part, const Use& use) {
          if (is_unordered(use)) visit(part, Author{{.core = use.core, .time = use.time}, use.site, use.manner}, wrote);
        });
      });
    };
    compare(writes_, true);
    if (is_write) {
      for (const RangeMap<Use>& reads : reads_) compare(reads, false);
    }
    const Use use{author.moment.core, author.moment.time, author.site, author.manner};
    rows.ForEachSpan([&](Span row) { (is_write ? writes_ : reads_[place]).Assign(row, use); });
  }

  size_t RangeCount() const {
    return writes_.RangeCount() + reads_[0].RangeCount() + reads_[1].RangeCount() + reads_[2].RangeCount();
  }

 private:
  struct Use {
    uint32_t core = 0;
    uint32_t time = 0;
    uint32_t site = 0;  // 0 where nothing has used the bytes.
    Manner manner = Manner::kDirect;

    bool operator==(const Use&) const = default;
  };

  RangeMap<Use> writes_;
  std::array<RangeMap<Use>, 3> reads_;
};

}  // namespace tilecheck::device

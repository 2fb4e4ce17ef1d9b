// What the bytes of global memory hold, as far as the model knows. It is the part of Origin that the cores share.
#pragma once

#include <vector>

#include "fakers/device/machine/contests.h"
#include "fakers/device/machine/footprints.h"
#include "fakers/device/machine/range_map.h"
#include "fakers/device/machine/zero_pages.h"

namespace tilecheck::device {

/// Most outputs only ever get proper results, in an order that would break their map into many ranges on the way. So
/// a region's map is left as it is until junk is written there or a core reads it, and is then caught up from the log.
class GlobalContents {
 public:
  /// Borrows all five.
  GlobalContents(const Launch& launch, const Footprints& footprints, const CoreClocks& clocks, Contests& contests,
                 Journal& journal);

  /// Calls `visit` with each range of `span` and what it holds for the running core.
  template <class Visit>
  void ForEach(uint32_t region, Span span, const Visit& visit) {
    CatchUp(region);
    regions_[region].ranges.ForEach(span, [&](Span part, const Written& written) {
      visit(part, IsUnseenValue(written) ? Content{.source = written.content.source} : written.content);
    });
  }

  /// Copies out bytes whose content is Knowledge::kReal.
  void ReadValues(uint32_t region, Span span, uint8_t* into);
  /// Whether real values that a core writes to these bytes are kept. They are in a workspace, through which kernels
  /// pass lengths and offsets from core to core.
  bool KeepsValues(uint32_t region, Span span) const;
  /// Where the values belong, after a Write of Knowledge::kReal.
  uint8_t* PlaceOfValues(uint32_t region, int64_t offset);
  void NoteReadOfFill() { readers_of_values_[journal_.Core()] = true; }
  /// Whether the running core has read a value that some core wrote.
  bool HasReadWrittenValues() const { return readers_of_values_[journal_.Core()]; }

  /// What all of `span` holds, or null if it is not the same everywhere.
  const Content* Uniform(uint32_t region, Span span);

  /// Whether proper results can be written to the region by just calling NoteResults.
  bool TakesResultsUnseen(uint32_t region) const { return !regions_[region].is_followed; }
  void NoteResults(uint32_t region) { regions_[region].is_behind = true; }

  /// Call it before an instruction that writes some junk or values is taken apart, so that its other results are kept
  /// too.
  void FollowFromNow(uint32_t region) {
    if (!regions_[region].is_followed) Follow(region);
  }

  /// Call it before the footprints hear of the write.
  void Write(uint32_t region, Span span, const Content& content, const Author& author);

  /// Reports the junk that the outputs hold in the end. Call it only if every core's course is known to its end.
  void CheckOutputs();

 private:
  struct Written {
    Content content{};
    /// Set only for junk and real values that a core has written.
    uint32_t core = 0;
    uint32_t site = 0;  // Only for junk.
    uint32_t time = 0;  // Only for values: one more than the core's.

    bool operator==(const Written&) const = default;
  };
  struct State {
    RangeMap<Written> ranges;
    bool is_followed = false;   // Each write changes `ranges` at once.
    bool is_behind = false;     // There have been writes that `ranges` lacks.
    bool is_abandoned = false;  // It had too many ranges, and counts as holding results everywhere.
    std::unique_ptr<ZeroPages> values{};
  };

  /// A device may or may not yet have a value that another core wrote in no order with this one.
  bool IsUnseenValue(const Written& written) const {
    return written.time != 0 &&
           !clocks_.IsBefore({.core = written.core, .time = written.time - 1}, clocks_.Now(journal_.Core()));
  }
  void CatchUp(uint32_t region) {
    if (regions_[region].is_behind) Follow(region);
  }
  void Follow(uint32_t region);
  void Abandon(uint32_t region);
  std::string Explain(const Content& junk) const;

  const Launch& launch_;
  const Footprints& footprints_;
  const CoreClocks& clocks_;
  Contests& contests_;
  Journal& journal_;
  std::vector<State> regions_;
  std::vector<bool> readers_of_values_;
  std::vector<std::pair<Span, Written>> changes_;
};

}  // namespace tilecheck::device

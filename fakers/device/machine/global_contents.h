// What the bytes of global memory hold, as far as the model knows. It is the part of Origin that the cores share.
#pragma once

#include <vector>

#include "fakers/device/machine/contests.h"
#include "fakers/device/machine/footprints.h"
#include "fakers/device/machine/range_map.h"

namespace tilecheck::device {

/// Copies real bytes out of a region that has values. Those past its values are zeros.
void ReadContents(const Region& region, int64_t offset, uint64_t bytes, uint8_t* into);

/// Most outputs only ever get proper results, in an order that would break their map into many ranges on the way. So
/// a region's map is left as it is until junk is written there or a core reads it, and is then caught up from the log.
class GlobalContents {
 public:
  /// Borrows all four.
  GlobalContents(const Launch& launch, const Footprints& footprints, Contests& contests, Journal& journal);

  /// Calls `visit` with each range of `span` and what it holds.
  template <class Visit>
  void ForEach(uint32_t region, Span span, const Visit& visit) {
    CatchUp(region);
    regions_[region].ranges.ForEach(span, [&](Span part, const Written& written) { visit(part, written.content); });
  }

  /// What all of `span` holds, or null if it is not the same everywhere.
  const Content* Uniform(uint32_t region, Span span);

  /// Whether proper results can be written to the region by just calling NoteResults.
  bool TakesResultsUnseen(uint32_t region) const { return !regions_[region].is_followed; }
  void NoteResults(uint32_t region) { regions_[region].is_behind = true; }

  /// Call it before an instruction that writes some junk is taken apart, so that its proper results are kept too.
  void ExpectJunk(uint32_t region) {
    if (!regions_[region].is_followed) Follow(region);
  }

  /// Call it before the footprints hear of the write.
  void Write(uint32_t region, Span span, const Content& content, const Author& author);

  /// Reports the junk that the outputs hold in the end. Call it only if every core's course is known to its end.
  void CheckOutputs();

 private:
  struct Written {
    Content content{};
    /// Set only for junk that a core has written.
    uint32_t core = 0;
    uint32_t site = 0;

    bool operator==(const Written&) const = default;
  };
  struct State {
    RangeMap<Written> ranges;
    bool is_followed = false;   // Each write changes `ranges` at once.
    bool is_behind = false;     // There have been writes that `ranges` lacks.
    bool is_abandoned = false;  // It had too many ranges, and counts as holding results everywhere.
  };

  void CatchUp(uint32_t region) {
    if (regions_[region].is_behind) Follow(region);
  }
  void Follow(uint32_t region);
  void Abandon(uint32_t region);
  std::string Explain(const Content& junk) const;

  const Launch& launch_;
  const Footprints& footprints_;
  Contests& contests_;
  Journal& journal_;
  std::vector<State> regions_;
  std::vector<std::pair<Span, Written>> changes_;
};

}  // namespace tilecheck::device

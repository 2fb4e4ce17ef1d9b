// The tensors and the workspace of one launch: their bounds, and which core read and wrote which of their bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fakers/device/machine/access_log.h"
#include "fakers/device/machine/journal.h"

namespace tilecheck::device {

class GlobalMemory {
 public:
  /// Borrows both.
  GlobalMemory(const std::vector<Region>& regions, Journal& journal);

  size_t RegionCount() const { return regions_.size(); }
  const std::string& NameOf(uint32_t region) const { return regions_[region].name; }

  /// Checks the bounds of an access that reaches over `span`. Returns false if it strays further than into the padding.
  bool Check(uint32_t region, Span span, bool is_write) {
    any_access_ = true;
    if (span.begin >= 0 && span.end <= static_cast<int64_t>(regions_[region].bytes)) return true;
    return CheckStray(region, span, is_write);
  }

  void Record(uint32_t region, const Rows& rows, bool is_write, Author author) {
    if (!is_write && regions_[region].role == RegionRole::kInput) last_core_with_input_ = author.core;
    author.has_input = last_core_with_input_ == author.core;
    (is_write ? uses_[region].writes : uses_[region].reads).Add(rows, author);
    uses_[region].written |= is_write;
  }

  /// Notes bytes that a copy left out because its length was rounded down. That is a fault if no other copy moves them.
  void RecordDropped(uint32_t region, Span span, bool is_write);

  /// How well the region's bytes are known now.
  Knowledge KnowledgeOf(uint32_t region) const;
  /// Copies real bytes out. Those past the known contents are zeros.
  void Read(uint32_t region, int64_t offset, uint64_t bytes, uint8_t* into) const;

  /// Looks for gaps and overlaps when all cores have ended. Gaps count only if every core's course is known to its end.
  /// Returns the name of a region whose writes were too scattered to be judged, or "".
  std::string CheckWrites(bool all_cores_known);

  /// The accesses of each core, with neighbours joined until there are few enough to draw.
  std::vector<TracedAccess> Trace() const;

 private:
  struct Use {
    AccessLog reads;
    AccessLog writes;
    bool written = false;
    /// For reads and for writes.
    AccessLog dropped[2];
    bool has_dropped = false;
  };

  bool CheckStray(uint32_t region, Span span, bool is_write);
  /// Returns whether it found a fault.
  bool CheckDropped(uint32_t region, bool is_write);
  void CheckCoverage(uint32_t region, const std::vector<LoggedSpan>& writes);
  void CheckOverlap(uint32_t region, const std::vector<LoggedSpan>& writes);
  /// "bytes 64 to 96 of y (elements 32 to 48)".
  std::string Describe(uint32_t region, Span span) const;

  const std::vector<Region>& regions_;
  Journal& journal_;
  std::vector<Use> uses_;
  bool any_access_ = false;
  std::optional<uint32_t> last_core_with_input_;  // Each core runs to its end before the next one starts.
};

}  // namespace tilecheck::device

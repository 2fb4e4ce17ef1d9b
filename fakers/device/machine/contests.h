// Decides whether the conflicts between cores do harm.
//
// Following where every byte came from would break a huge tensor into as many ranges as it has tiles. So a launch is
// first run without that. Only if two cores turn out to meet is it run again, with the sources of all bytes, and with
// an eye on the places where they met. Two cores may write the same bytes if those have the same source. What one core
// reads while another writes becomes junk, which is a fault if it is used.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "fakers/device/machine/core_order.h"
#include "fakers/device/machine/range_map.h"

namespace tilecheck::device {

class Contests {
 public:
  /// `conflicts` are those of the first run, or none in that run itself. Borrows all three.
  Contests(const Launch& launch, const std::vector<Conflict>& conflicts, Journal& journal);

  /// Whether this is the second run, which follows sources.
  bool Any() const { return !conflicts_.empty(); }

  void NoteWrite(uint32_t region, const Moment& moment, Span span, const Content& content);

  /// Calls `visit` with each part of the read that another core may be writing, and with the suspicion of it.
  template <class Visit>
  void ForEachRacedPart(uint32_t region, const Moment& moment, Span read, const Visit& visit) const {
    const auto reads = raced_reads_.find({region, moment.time, moment.core});
    if (reads == raced_reads_.end()) return;
    const auto use = uses_.find({region, moment.phase, moment.core});
    reads->second.ForEach(read, [&](Span raced, const std::optional<uint32_t>& suspicion) {
      if (!suspicion) return;
      if (use == uses_.end()) return visit(raced, *suspicion);
      // Where the reader has written the bytes itself, the two writes are compared instead.
      use->second.written.ForEach(raced, [&](Span part, const std::optional<Content>& written) {
        if (!written) visit(part, *suspicion);
      });
    });
  }

  /// Call it when all cores have ended.
  void CompareWrites(const Footprints& footprints);

 private:
  /// What one core does to one region in one phase.
  struct Use {
    RangeMap<bool> contested;                  // The bytes that another core writes too.
    RangeMap<std::optional<Content>> written;  // What this core last wrote there.
  };

  Use& UseOf(uint32_t region, const Moment& moment) { return uses_[{region, moment.phase, moment.core}]; }
  Fault RaceOf(const Conflict& conflict) const;
  void Compare(const Conflict& conflict);

  const Launch& launch_;
  const std::vector<Conflict>& conflicts_;
  Journal& journal_;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Use> uses_;
  /// The suspicion of each byte that a core reads in no order, by the region, the core's time and the core.
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, RangeMap<std::optional<uint32_t>>> raced_reads_;
};

}  // namespace tilecheck::device

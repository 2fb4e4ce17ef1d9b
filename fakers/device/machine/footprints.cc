#include "fakers/device/machine/footprints.h"

#include <algorithm>

namespace tilecheck::device {

Footprints::Footprints(const Launch& launch, Journal& journal)
    : launch_(launch), journal_(journal), regions_(launch.regions.size()), traffic_(launch.CoreCount()) {
  for (uint32_t core = 0; core < traffic_.size(); ++core) traffic_[core].is_cube = launch.mix.IsCube(core);
}

void Footprints::Hear(const Instruction& instruction, const Moment& moment) {
  computes_ |= (instruction.pipe == Pipe::kVector && instruction.operation != Operation::kCopy) ||
               instruction.pipe == Pipe::kMatrix;
  for (const Access& source : instruction.Sources()) {
    // The plan is read by every core alike, and would hide how the work is shared.
    if (source.space == Space::kGlobal && launch_.regions[source.owner].role != RegionRole::kParameters) {
      Record(source, false, {moment, instruction.site, Manner::kDirect, journal_.IsCertain(moment.core)});
    }
  }
  if (instruction.target.space == Space::kGlobal) {
    regions_[instruction.target.owner].has_cached_writes |= instruction.manner == Manner::kCached;
    Record(instruction.target, true, {moment, instruction.site, instruction.manner, journal_.IsCertain(moment.core)});
  }
}

void Footprints::NoteMultiplication(uint64_t multiply_adds, uint64_t padded) {
  traffic_[journal_.Core()].multiply_adds += multiply_adds;
  traffic_[journal_.Core()].padded_multiply_adds += padded;
}

// In a mixed launch the moment changes with every tile, and accesses of different moments do not join in the log. So it
// is left out where the log does not decide the order: in the workspace, and in an input that nothing updates.
bool Footprints::NeedsMoment(uint32_t region, bool is_write) const {
  if (!launch_.mix.IsMixed()) return true;
  const Region& used = launch_.regions[region];
  return !launch_.HandsOver(region) &&
         (is_write || used.role != RegionRole::kInput || used.in_place || !regions_[region].writes.IsEmpty());
}

// The log takes the innermost loop as it is, and the others are walked.
void Footprints::Record(const Access& access, bool is_write, Author author) {
  if (!NeedsMoment(access.owner, is_write)) author = {{.core = author.moment.core}, author.site, author.manner, false};
  CoreWork& traffic = traffic_[author.moment.core];
  (is_write ? traffic.bytes_written : traffic.bytes_read) +=
      static_cast<uint64_t>(access.rows.RowBytes()) * static_cast<uint64_t>(access.rows.RowCount());
  AccessLog& log = is_write ? regions_[access.owner].writes : regions_[access.owner].reads;
  if (access.rows.Depth() == 0) return log.Add({access.rows.Hull().begin, access.rows.RowBytes()}, author);
  const Pattern set = access.rows.AsSet();
  const Pattern::Loop inner = set.Depth() == 0 ? Pattern::Loop{1, 0} : set.LoopAt(0);
  for (int64_t row = 0; row < set.RowCount(); row += inner.count) {
    journal_.Charge();
    log.Add({set.Row(row).begin, set.RowBytes(), inner.stride, inner.count}, author);
  }
}

void Footprints::NoteDropped(uint32_t region, Span span, bool is_write) {
  span.end = std::min(span.end, static_cast<int64_t>(launch_.regions[region].bytes));
  if (span.begin < 0 || span.Size() <= 0) return;
  (is_write ? regions_[region].dropped_writes : regions_[region].dropped_reads)
      .Add({span.begin, span.Size()}, {.moment = {.core = journal_.Core()}, .site = journal_.Site()});
}

std::vector<TracedAccess> Footprints::Trace() const {
  // A picture is about this many points wide.
  constexpr int64_t kResolution = 2048;
  std::vector<TracedAccess> trace;
  for (uint32_t region = 0; region < regions_.size(); ++region) {
    const int64_t invisible = static_cast<int64_t>(launch_.regions[region].bytes) / kResolution;
    for (const bool is_write : {false, true}) {
      const AccessLog& log = is_write ? regions_[region].writes : regions_[region].reads;
      std::vector<LoggedSpan> spans = log.Spans().value_or(log.Outlines());
      std::ranges::sort(spans, {},
                        [](const LoggedSpan& each) { return std::pair(each.author.moment.core, each.span.begin); });
      const size_t first = trace.size();
      for (const auto& [span, author] : spans) {
        if (trace.size() > first && trace.back().core == author.moment.core &&
            span.begin <= trace.back().span.end + invisible) {
          trace.back().span.end = std::max(trace.back().span.end, span.end);
        } else {
          trace.push_back({region, author.moment.core, is_write, span});
        }
      }
    }
  }
  return trace;
}

}  // namespace tilecheck::device

#include "fakers/device/machine/global_memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "fakers/device/machine/calls.h"
#include "fakers/device/machine/write_rules.h"

namespace tilecheck::device {
namespace {

constexpr auto kBlock = static_cast<int64_t>(kBlockBytes);
// Sorting this many rows takes about a second.
constexpr uint64_t kMaxJudgedRows = uint64_t{8} << 20;
// A picture is about this many points wide.
constexpr int64_t kTraceResolution = 2048;

// The runtimes round an allocation up to a block and add one more, so that a copy of whole blocks stays inside it.
int64_t PaddedSize(const Region& region) {
  return (static_cast<int64_t>(region.bytes) + kBlock - 1) / kBlock * kBlock + kBlock;
}

// The tensors of a list share their faults: "x[3]" is "x".
std::string PortName(const Region& region) { return region.name.substr(0, region.name.find('[')); }

}  // namespace

GlobalMemory::GlobalMemory(const std::vector<Region>& regions, Journal& journal)
    : regions_(regions), journal_(journal), uses_(regions.size()) {}

std::string GlobalMemory::Describe(uint32_t region, Span span) const {
  const Region& described = regions_[region];
  std::string text = fmt::format("bytes {} to {} of {}", span.begin, span.end, described.name);
  const int64_t element_bytes = described.element_bits / 8;
  if (element_bytes > 1 && span.begin % element_bytes == 0 && span.end % element_bytes == 0) {
    text += fmt::format(" (elements {} to {})", span.begin / element_bytes, span.end / element_bytes);
  }
  return text;
}

bool GlobalMemory::CheckStray(uint32_t region, Span span, bool is_write) {
  const Region& strayed = regions_[region];
  const bool in_padding = span.begin >= 0 && span.end <= PaddedSize(strayed);
  if (in_padding && !is_write) return true;
  const Severity severity = in_padding ? Severity::kWarning : Severity::kError;
  std::string rule = (is_write ? "write outside " : "read outside ") + PortName(strayed);
  if (!journal_.Wants(FindingKind::kKernelBounds, severity, rule)) return in_padding;
  std::string message = fmt::format("core {} {} {}, which has {} bytes", journal_.Core(), is_write ? "writes" : "reads",
                                    Describe(region, span), strayed.bytes);
  if (in_padding) message += ". That is within the padding of an allocation, but harms a tensor that is a view";
  if (strayed.role == RegionRole::kWorkspace) {
    message += fmt::format(". The kernel's part starts at byte {}, after the system's", kSystemWorkspaceBytes);
  }
  journal_.ReportHere({.kind = FindingKind::kKernelBounds,
                       .severity = severity,
                       .rule = std::move(rule),
                       .message = std::move(message),
                       .region = region,
                       .span = span});
  return in_padding;
}

void GlobalMemory::RecordDropped(uint32_t region, Span span, bool is_write) {
  span.end = std::min(span.end, static_cast<int64_t>(regions_[region].bytes));
  if (span.begin < 0 || span.Size() <= 0) return;
  uses_[region].has_dropped = true;
  uses_[region].dropped[is_write ? 1 : 0].Add({.begin = span.begin, .bytes = span.Size()},
                                              {.core = journal_.Core(), .site = journal_.Site()});
}

Knowledge GlobalMemory::KnowledgeOf(uint32_t region) const {
  if (uses_[region].written) return Knowledge::kUnknown;
  if (regions_[region].contents) return Knowledge::kReal;
  return regions_[region].role == RegionRole::kInput ? Knowledge::kAssumed : Knowledge::kUnknown;
}

void GlobalMemory::Read(uint32_t region, int64_t offset, uint64_t bytes, uint8_t* into) const {
  const Bytes& contents = *regions_[region].contents;
  const uint64_t start = std::min(static_cast<uint64_t>(offset), contents.size());
  const uint64_t known = std::min(bytes, contents.size() - start);
  std::copy_n(contents.data() + start, known, into);
  std::memset(into + known, 0, bytes - known);
}

std::string GlobalMemory::CheckWrites(bool all_cores_known) {
  // A core that strays also misses the bytes that it meant to write. One fault is enough.
  const bool look_for_gaps = all_cores_known && !journal_.HasError(FindingKind::kKernelBounds);
  std::string too_scattered;
  for (uint32_t region = 0; region < regions_.size(); ++region) {
    const Use& use = uses_[region];
    bool gap_explained = false;
    if (look_for_gaps && use.has_dropped) {
      CheckDropped(region, false);
      gap_explained = CheckDropped(region, true);
    }
    if (!use.written && !regions_[region].must_be_written) continue;
    auto writes = use.writes.Spans(kMaxJudgedRows);
    if (!writes) {
      too_scattered = regions_[region].name;
      continue;
    }
    SortByStart(*writes);
    if (look_for_gaps && !gap_explained && regions_[region].must_be_written) CheckCoverage(region, *writes);
    if (!regions_[region].shared) CheckOverlap(region, *writes);
  }
  return too_scattered;
}

bool GlobalMemory::CheckDropped(uint32_t region, bool is_write) {
  const Use& use = uses_[region];
  auto dropped = use.dropped[is_write ? 1 : 0].Spans(kMaxJudgedRows);
  if (!dropped || dropped->empty()) return false;
  auto moved = (is_write ? use.writes : use.reads).Spans(kMaxJudgedRows);
  if (!moved) return false;
  SortByStart(*dropped);
  SortByStart(*moved);
  auto next = moved->begin();
  int64_t covered = 0;
  for (const auto& [span, author] : *dropped) {
    covered = std::max(covered, span.begin);
    for (; next != moved->end() && next->span.begin <= covered; ++next) covered = std::max(covered, next->span.end);
    if (covered >= span.end) continue;
    journal_.ReportAsCertain(
        {.kind = FindingKind::kKernelAlignment,
         .rule = "length of a copy of " + PortName(regions_[region]),
         .message = fmt::format("core {} gives DataCopy a length that is no multiple of {} bytes. The hardware rounds "
                                "it down, so {} are never {}",
                                author.core, kBlockBytes, Describe(region, span), is_write ? "written" : "read"),
         .stack = journal_.StackOf(author.site),
         .region = region,
         .span = span});
    return true;
  }
  return false;
}

void GlobalMemory::CheckCoverage(uint32_t region, const std::vector<LoggedSpan>& writes) {
  const Region& output = regions_[region];
  const std::optional<Gap> gap = FindGap(writes, static_cast<int64_t>(output.bytes));
  if (!gap) return;
  Fault fault{.kind = FindingKind::kKernelUnwritten, .rule = PortName(output), .region = region, .span = gap->first};
  if (gap->neighbour) {
    fault.message = fmt::format("no core writes {}; the nearest write is core {}'s", Describe(region, gap->first),
                                gap->neighbour->core);
    if (gap->total_bytes > gap->first.Size()) {
      fault.message += fmt::format(". In all, {} of its {} bytes stay unwritten", gap->total_bytes, output.bytes);
    }
    fault.stack = journal_.StackOf(gap->neighbour->site);
  } else {
    // An attribute may switch one of several outputs off. A kernel that writes none of them has no such excuse.
    const bool wrote_another = std::ranges::any_of(uses_, &Use::written);
    fault.severity = wrote_another || !any_access_ ? Severity::kWarning : Severity::kError;
    fault.rule = "all of " + fault.rule;
    fault.message = fmt::format("no core writes any of the {} bytes of {}", output.bytes, output.name);
    if (!any_access_) fault.message += ". The kernel does not even read its plan, so it may not be written yet";
  }
  journal_.ReportAsCertain(std::move(fault));
}

void GlobalMemory::CheckOverlap(uint32_t region, const std::vector<LoggedSpan>& writes) {
  // A last block is often moved back to end where the data does, and then rewrites its neighbour's values.
  const std::optional<Overlap> overlap = FindOverlap(writes, kBlock);
  if (!overlap) return;
  // Each core often stores its own copy of a small result, such as a shape or a scale.
  constexpr uint64_t kSmallResultBytes = 256;
  const uint64_t bytes = regions_[region].bytes;
  const bool is_one_result =
      bytes <= kSmallResultBytes && overlap->span.begin == 0 && std::cmp_equal(overlap->span.end, bytes);
  // Cores that have read no data yet can only be clearing the workspace, and then write the same values.
  const bool is_clearing =
      regions_[region].role == RegionRole::kWorkspace && !overlap->first.has_input && !overlap->second.has_input;
  journal_.ReportAsCertain(
      {.kind = FindingKind::kKernelOverlap,
       .severity = is_one_result || is_clearing ? Severity::kWarning : Severity::kError,
       .rule = PortName(regions_[region]),
       .message = fmt::format("cores {} and {} both write {}, with no atomic and no barrier between them",
                              overlap->first.core, overlap->second.core, Describe(region, overlap->span)),
       .stack = journal_.StackOf(overlap->second.site),
       .region = region,
       .span = overlap->span});
}

std::vector<TracedAccess> GlobalMemory::Trace() const {
  std::vector<TracedAccess> trace;
  for (uint32_t region = 0; region < regions_.size(); ++region) {
    const int64_t invisible = static_cast<int64_t>(regions_[region].bytes) / kTraceResolution;
    for (const bool is_write : {false, true}) {
      const AccessLog& log = is_write ? uses_[region].writes : uses_[region].reads;
      std::vector<LoggedSpan> spans = log.Spans(kMaxJudgedRows).value_or(log.Outlines());
      std::ranges::sort(spans, {}, [](const LoggedSpan& each) { return std::pair(each.author.core, each.span.begin); });
      const size_t first = trace.size();
      for (const auto& [span, author] : spans) {
        if (trace.size() > first && trace.back().core == author.core &&
            span.begin <= trace.back().span.end + invisible) {
          trace.back().span.end = std::max(trace.back().span.end, span.end);
        } else {
          trace.push_back({region, author.core, is_write, span});
        }
      }
    }
  }
  return trace;
}

}  // namespace tilecheck::device

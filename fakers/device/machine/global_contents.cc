#include "fakers/device/machine/global_contents.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace tilecheck::device {
namespace {

// About 100 MiB.
constexpr size_t kMostRanges = size_t{1} << 20;
// No device has more, and the process must find addresses for all of it.
constexpr uint64_t kLargestWorkspaceWithValues = uint64_t{1} << 38;

Content ContentAtLaunch(const Region& region, uint32_t index, bool with_source) {
  const Source source = with_source ? Source::OfInput(index) : Source{};
  if (region.HasValues()) return {.knowledge = Knowledge::kReal, .source = source};
  if (region.role == RegionRole::kInput) return {.knowledge = Knowledge::kAssumed, .index = index, .source = source};
  return region.cleared ? Content{} : Content::OfJunk(Junk::kUnwrittenGlobal, index);
}

}  // namespace

GlobalContents::GlobalContents(const Launch& launch, const Footprints& footprints, const CoreClocks& clocks,
                               Contests& contests, Journal& journal)
    : launch_(launch),
      footprints_(footprints),
      clocks_(clocks),
      contests_(contests),
      journal_(journal),
      readers_of_values_(launch.CoreCount()) {
  for (uint32_t index = 0; index < launch.regions.size(); ++index) {
    const Region& region = launch.regions[index];
    State& state = regions_.emplace_back(State{RangeMap<Written>({Content::OfJunk(Junk::kPastTensor, index)})});
    const Span all{0, static_cast<int64_t>(region.bytes)};
    state.ranges.Assign(all, {ContentAtLaunch(region, index, contests.Any())});
    // The runtime looks after the system's part.
    state.ranges.Assign(all.Within({0, static_cast<int64_t>(region.system_bytes)}), {});
    // The log has no sources, so they must be kept from the start if they can be read again.
    state.is_followed = contests.Any() && region.role != RegionRole::kOutput;
  }
}

// The bytes of an input that lie past its values are zeros.
void GlobalContents::ReadValues(uint32_t region, Span span, uint8_t* into) {
  const auto bytes = static_cast<uint64_t>(span.Size());
  if (regions_[region].values) {
    readers_of_values_[journal_.Core()] = true;
    std::memcpy(into, regions_[region].values->At(span.begin), bytes);
    return;
  }
  const Bytes& contents = *launch_.regions[region].contents;
  const uint64_t start = std::min(static_cast<uint64_t>(span.begin), contents.size());
  const uint64_t known = std::min(bytes, contents.size() - start);
  std::copy_n(contents.data() + start, known, into);
  std::memset(into + known, 0, bytes - known);
}

bool GlobalContents::KeepsValues(uint32_t region, Span span) const {
  const Region& kept = launch_.regions[region];
  return kept.role == RegionRole::kWorkspace && !kept.shared && !kept.HasValues() &&
         kept.bytes <= kLargestWorkspaceWithValues && span.end <= static_cast<int64_t>(kept.bytes) &&
         !regions_[region].is_abandoned;
}

uint8_t* GlobalContents::PlaceOfValues(uint32_t region, int64_t offset) {
  std::unique_ptr<ZeroPages>& values = regions_[region].values;
  if (!values) values = std::make_unique<ZeroPages>(launch_.regions[region].bytes);
  return values->At(offset);
}

const Content* GlobalContents::Uniform(uint32_t region, Span span) {
  CatchUp(region);
  const auto range = regions_[region].ranges.At(span.begin);
  return range.span.end >= span.end ? &range.value.content : nullptr;
}

void GlobalContents::Follow(uint32_t region) {
  State& state = regions_[region];
  state.is_behind = false;
  if (state.is_abandoned) return;
  state.is_followed = true;
  const std::optional<std::vector<Span>> written = footprints_.Of(region).writes.Union();
  if (!written || written->size() > kMostRanges / 2) return Abandon(region);
  for (const Span span : *written) state.ranges.Assign(span, {});
}

void GlobalContents::Abandon(uint32_t region) {
  regions_[region] = {.ranges = RangeMap<Written>(), .is_abandoned = true};
  journal_.NoteUntested("the writes to " + launch_.regions[region].name + " are too scattered to be checked for junk");
}

void GlobalContents::Write(uint32_t region, Span span, const Content& content, const Author& author) {
  State& state = regions_[region];
  const bool is_atomic = author.manner == Manner::kAtomic;
  Written written{.content = {.source = contests_.Any() ? content.source : Source{}}};
  const bool has_values = content.HasValues() && !is_atomic && KeepsValues(region, span);
  if (has_values) {
    written = {.content = content.filled ? Content::OfFill(content.source.first, content.index)
                                         : Content{.knowledge = Knowledge::kReal, .source = written.content.source},
               .core = author.moment.core,
               .time = author.moment.time + 1};
  }
  if (content.IsJunk()) written = {Content::OfJunk(content.junk, content.index), author.moment.core, author.site};
  if (contests_.Any() && !is_atomic) contests_.NoteWrite(region, author.moment, span, written.content);
  if (!state.is_followed && (is_atomic || has_values || content.IsJunk())) Follow(region);
  if (!state.is_followed) return NoteResults(region);

  if (is_atomic) {
    // An atomic operation defines nothing: it works on what is there.
    changes_.clear();
    state.ranges.ForEach(span, [&](Span part, const Written& before) {
      if (before.content.junk == Junk::kUnwrittenGlobal) {
        changes_.emplace_back(part,
                              Written{Content::OfJunk(Junk::kAtomicOnJunk, region), author.moment.core, author.site});
      } else if (!before.content.IsJunk()) {
        changes_.emplace_back(part, written);
      }
    });
    for (const auto& [part, after] : changes_) state.ranges.Assign(part, after);
  } else {
    state.ranges.Assign(span, written);
  }
  if (state.ranges.RangeCount() > kMostRanges) Abandon(region);
}

void GlobalContents::CheckOutputs() {
  for (uint32_t index = 0; index < regions_.size(); ++index) {
    const Region& region = launch_.regions[index];
    // What lies past the end of an output that the kernel sizes is no result, and the model does not know that end.
    if (region.role > RegionRole::kOutput || region.sized_by_kernel || !regions_[index].is_followed) continue;
    regions_[index].ranges.ForEach({0, static_cast<int64_t>(region.bytes)}, [&](Span span, const Written& written) {
      if (written.site == 0) return;
      if (written.content.junk == Junk::kRaced) return journal_.Confirm(written.content.index);
      // Bytes of an output that are read and written back as they were have only not been written.
      const bool is_unchanged = written.content.junk == Junk::kUnwrittenGlobal && written.content.index == index;
      const FindingKind kind = is_unchanged ? FindingKind::kKernelUnwritten : FindingKind::kKernelJunk;
      if (!journal_.Wants(kind, journal_.PortOf(index))) return;
      journal_.Report({.kind = kind,
                       .rule = journal_.PortOf(index),
                       .message = fmt::format("{} leaves junk in {}. It comes from {}", journal_.NameOf(written.core),
                                              journal_.Describe(index, span), Explain(written.content)),
                       .stack = journal_.StackOf(written.site),
                       .region = index,
                       .span = span});
    });
  }
}

std::string GlobalContents::Explain(const Content& junk) const {
  switch (junk.junk) {
    case Junk::kUnwrittenGlobal: return "bytes of " + launch_.regions[junk.index].name + " that nothing wrote";
    case Junk::kUnwrittenCube:
      return fmt::format("bytes of {} that nothing wrote", NameOf(static_cast<Space>(junk.index)));
    case Junk::kPastTensor: return "a read past the end of " + launch_.regions[junk.index].name;
    case Junk::kCopyPadding: return "the bytes with which DataCopyPad fills up a block when it is given no padding";
    case Junk::kStale: return "the end of an earlier, longer tile, which the last one did not replace";
    case Junk::kAtomicOnJunk:
      return "an atomic operation on bytes of " + launch_.regions[junk.index].name +
             " that nothing cleared. An output is cleared if it has an InitValue and tiling calls SetNeedAtomic(true)";
    default: return "bytes of the UB that nothing wrote";
  }
}

}  // namespace tilecheck::device

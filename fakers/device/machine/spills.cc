#include "fakers/device/machine/spills.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {
namespace {

const char* RuleOfOverrun(const Spills::Overrun& overrun) {
  return overrun.buffer == Access::kLibraryBuffer ? "a buffer holds the library's scratch"
                                                  : "write outside a UB buffer";
}

}  // namespace

void Spills::Add(const Access& write, uint32_t site) {
  auto known = std::ranges::find_if(
      overruns_, [&](const Overrun& each) { return each.buffer == write.owner && each.site == site; });
  if (known == overruns_.end()) known = overruns_.insert(known, {write.owner, site, write.rows.Hull()});
  const Spilled spilled{.overrun = static_cast<uint32_t>(known - overruns_.begin() + 1)};
  const Buffer* owner = buffers_.Find(write.owner);
  const Span own = owner != nullptr ? owner->span : Span{};
  write.rows.ForEachSpan([&](Span row) {
    spilled_.Assign({row.begin, std::min(row.end, own.begin)}, spilled);
    spilled_.Assign({std::max(row.begin, own.end), row.end}, spilled);
  });
}

void Spills::Follow(const Access& access, bool is_write, uint32_t site) {
  if (!spilled_.AnyOf(access.rows.Hull(), [](const Spilled& spilled) { return spilled.overrun != 0; })) return;
  const Buffer* own = buffers_.Find(access.owner);
  changes_.clear();
  access.rows.ForEachSpan([&](Span row) {
    spilled_.ForEach(row, [&](Span part, const Spilled& spilled) {
      if (spilled.overrun == 0) return;
      const Overrun& overrun = overruns_[spilled.overrun - 1];
      const bool is_spiller = access.owner == overrun.buffer;
      if (is_write) {
        if (!is_spiller) changes_.emplace_back(part, Spilled{spilled.overrun, true});
        return;
      }
      const bool gets_the_others_bytes =
          is_spiller ? spilled.overwritten : !spilled.overwritten && own != nullptr && own->span.Meets(part);
      if (!gets_the_others_bytes || !journal_.Wants(FindingKind::kKernelBounds, RuleOfOverrun(overrun))) return;
      Fault fault = OverrunFault(overrun, Severity::kError);
      fault.message += fmt::format(". Bytes {} to {} then have two uses at once", part.begin, part.end);
      fault.other_stack = journal_.StackOf(site);
      journal_.Report(std::move(fault));
    });
  });
  for (const auto& [span, spilled] : changes_) spilled_.Assign(span, spilled);
}

void Spills::Close() {
  if (overruns_.empty()) return;
  for (const Overrun& overrun : overruns_) {
    const Buffer* owner = buffers_.Find(overrun.buffer);
    if (owner == nullptr) continue;
    const bool joins_spare_buffers =
        overrun.span.end <= buffers_.End() && std::ranges::none_of(buffers_.All(), [&](const Buffer& other) {
          return &other != owner && other.is_used && other.span.Meets(overrun.span);
        });
    if (!joins_spare_buffers) journal_.Report(OverrunFault(overrun, Severity::kWarning));
  }
  overruns_.clear();
  spilled_ = RangeMap<Spilled>();
}

Fault Spills::OverrunFault(const Overrun& overrun, Severity severity) const {
  const bool is_librarys = overrun.buffer == Access::kLibraryBuffer;
  const Buffer& buffer = *buffers_.Find(is_librarys ? buffers_.At(overrun.span.begin) : overrun.buffer);
  return {.kind = FindingKind::kKernelBounds,
          .severity = severity,
          .rule = RuleOfOverrun(overrun),
          .message = fmt::format("{} writes bytes {} to {} of the UB{} buffer of {} bytes goes from {} to {}",
                                 journal_.CoreName(), overrun.span.begin, overrun.span.end,
                                 is_librarys ? " as the scratch space of Select, where a" : ", but its",
                                 buffer.span.Size(), buffer.span.begin, buffer.span.end),
          .stack = journal_.StackOf(overrun.site),
          .span = overrun.span,
          .buffer_stack = journal_.StackOf(buffer.site)};
}

}  // namespace tilecheck::device

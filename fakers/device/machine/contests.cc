#include "fakers/device/machine/contests.h"

#include <fmt/format.h>

#include <algorithm>

#include "fakers/device/machine/repeated_work.h"

namespace tilecheck::device {
namespace {

// Junk beside junk changes nothing, and is judged by where it ends up.
bool AreAlike(const Content& one, const Content& other, Span span) {
  if (one.IsJunk() || other.IsJunk()) return one.IsJunk() == other.IsJunk();
  // A scalar that is stored has one number for all its bytes, so the steps of single elements may differ.
  return one.source.At(span.begin) == other.source.At(span.begin);
}

}  // namespace

Contests::Contests(const Launch& launch, const std::vector<Conflict>& conflicts, Journal& journal)
    : launch_(launch), conflicts_(conflicts), journal_(journal) {
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, uint32_t> suspicions;  // By the region and the two sites.
  for (const Conflict& conflict : conflicts) {
    if (conflict.other_writes) {
      UseOf(conflict.region, conflict.writer.moment).contested.Assign(conflict.span, true);
      UseOf(conflict.region, conflict.other.moment).contested.Assign(conflict.span, true);
      continue;
    }
    const auto [entry, is_new] = suspicions.try_emplace({conflict.region, conflict.writer.site, conflict.other.site});
    if (is_new) entry->second = journal.Suspect(RaceOf(conflict));
    const Moment& read_at = conflict.other.moment;
    raced_reads_[{conflict.region, read_at.time, read_at.core}].Assign(conflict.span, entry->second);
  }
}

Fault Contests::RaceOf(const Conflict& conflict) const {
  return {.kind = FindingKind::kKernelRace,
          .rule = "read of " + journal_.PortOf(conflict.region),
          .message =
              fmt::format("{} reads {} while {} may be writing them. {}", journal_.NameOf(conflict.other.moment.core),
                          journal_.Describe(conflict.region, conflict.span),
                          journal_.NameOf(conflict.writer.moment.core), journal_.MissingOrder()),
          .stack = journal_.StackOf(conflict.other.site),
          .region = conflict.region,
          .span = conflict.span,
          .other_stack = journal_.StackOf(conflict.writer.site)};
}

void Contests::NoteWrite(uint32_t region, const Moment& moment, Span span, const Content& content) {
  const auto found = uses_.find({region, moment.phase, moment.core});
  if (found == uses_.end()) return;
  Use& use = found->second;
  use.contested.ForEach(span, [&](Span part, bool is_contested) {
    if (is_contested) use.written.Assign(part, content);
  });
}

void Contests::CompareWrites(const Footprints& footprints) {
  std::map<uint32_t, std::optional<std::vector<Span>>> read_by_region;
  for (const Conflict& conflict : conflicts_) {
    if (!conflict.other_writes) continue;
    // Nobody sees the workspace afterwards, so bytes of it that no core reads can hold anything.
    if (launch_.regions[conflict.region].role == RegionRole::kWorkspace) {
      const auto [entry, is_new] = read_by_region.try_emplace(conflict.region);
      if (is_new) entry->second = footprints.Of(conflict.region).reads.Union();
      if (const auto& read = entry->second) {
        const auto next = std::ranges::upper_bound(*read, conflict.span.begin, {}, &Span::end);
        if (next == read->end() || !next->Meets(conflict.span)) continue;
      }
    }
    Compare(conflict);
  }
  if (journal_.IsComplete()) CheckRepeatedWork(launch_, conflicts_, footprints, journal_);
}

void Contests::Compare(const Conflict& conflict) {
  const uint32_t region = conflict.region;
  // Bytes in the padding of an allocation are nobody's results.
  const Span span = conflict.span.Within({0, static_cast<int64_t>(launch_.regions[region].bytes)});
  const Use& first = UseOf(region, conflict.writer.moment);
  const Use& second = UseOf(region, conflict.other.moment);
  first.written.ForEach(span, [&](Span firsts, const std::optional<Content>& one) {
    second.written.ForEach(firsts, [&](Span both, const std::optional<Content>& other) {
      if (!one || !other || AreAlike(*one, *other, both)) return;
      if (!journal_.Wants(FindingKind::kKernelOverlap, journal_.PortOf(region))) return;
      const uint32_t cores[] = {conflict.writer.moment.core, conflict.other.moment.core};
      const std::string why =
          one->IsJunk() || other->IsJunk()
              ? fmt::format("There {} has no results, only junk", journal_.NameOf(cores[one->IsJunk() ? 0 : 1]))
              : "Their values come from different bytes of the inputs";
      journal_.Report(
          {.kind = FindingKind::kKernelOverlap,
           .rule = journal_.PortOf(region),
           .message = fmt::format("{} both write {}, with no atomic and no barrier between "
                                  "them. {}",
                                  journal_.NameOfPair(cores[0], cores[1]), journal_.Describe(region, span), why),
           .stack = journal_.StackOf(conflict.other.site),
           .region = region,
           .span = span,
           .other_stack = journal_.StackOf(conflict.writer.site)});
    });
  });
}

}  // namespace tilecheck::device

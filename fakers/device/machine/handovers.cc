#include "fakers/device/machine/handovers.h"

#include <fmt/format.h>

namespace tilecheck::device {

void Handovers::Hear(const Instruction& instruction, const Author& author) {
  if (!author.certain) return;
  const auto hear = [&](const Access& access, bool is_write) {
    if (access.space == Space::kGlobal && launch_.HandsOver(access.owner)) {
      HearGlobal(access, is_write, is_write ? author : Author{author.moment, author.site});
    } else if (access.space == Space::kUb || access.space == Space::kL1) {
      HearLocal(access, is_write, author);
    }
  };
  for (const Access& source : instruction.Sources()) hear(source, false);
  if (instruction.operation != Operation::kScatter) hear(instruction.target, true);
}

void Handovers::HearGlobal(const Access& access, bool is_write, const Author& author) {
  // About 100 MiB.
  constexpr size_t kMostRanges = size_t{1} << 20;
  LastUsers& users = global_[access.owner];
  if (users.RangeCount() > kMostRanges) {
    users = {};
    journal_.NoteUntested("the accesses to " + launch_.regions[access.owner].name +
                          " are too scattered to be checked for races");
  }
  if (access.rows.Depth() != 0) journal_.Charge(2 * static_cast<uint64_t>(access.rows.AsSet().RowCount()));
  users.Note(access.rows, is_write, author, launch_.mix.PlaceOf(author.moment.core), clocks_,
             [&](Span span, const Author& earlier, bool wrote) {
               NoteConflict(wrote ? Conflict{access.owner, span, earlier, author, is_write}
                                  : Conflict{access.owner, span, author, earlier, false},
                            journal_, conflicts_);
             });
}

// A core's accesses to its own memory are far too many to keep, so they are kept only where another core has been.
void Handovers::HearLocal(const Access& access, bool is_write, const Author& author) {
  const uint32_t core = author.moment.core;
  const bool is_own = access.host == Access::kOwnCore;
  const uint32_t host = is_own ? core : launch_.mix.FirstOfBlock(core) + access.host;
  if (is_own && !local_.contains(host)) return;
  SharedMemory& memory = local_[host];
  if (!is_own) access.rows.ForEachSpan([&](Span row) { memory.is_shared.Assign(row, true); });
  if (!memory.is_shared.AnyOf(access.rows.Hull(), std::identity())) return;
  memory.users.Note(
      access.rows, is_write, author, launch_.mix.PlaceOf(core), clocks_,
      [&](Span span, const Author& earlier, bool wrote) {
        const char* rule = access.space == Space::kUb ? "two cores in one UB" : "two cores in one L1";
        if (!journal_.Wants(FindingKind::kKernelRace, rule)) return;
        journal_.Report(
            {.kind = FindingKind::kKernelRace,
             .rule = rule,
             .message = fmt::format("{} {} bytes {} to {} of {} of {} while {} may still be {} them. {}",
                                    journal_.CoreName(), is_write ? "writes" : "reads", span.begin, span.end,
                                    NameOf(access.space), journal_.NameOf(host), journal_.NameOf(earlier.moment.core),
                                    wrote ? "writing" : "reading", journal_.MissingOrder()),
             .stack = journal_.StackOf(author.site),
             .span = span,
             .other_stack = journal_.StackOf(earlier.site),
             .memory = access.space});
      });
}

// A read is a fault by what becomes of its bytes, which only a whole run shows.
std::vector<Conflict> Handovers::TakeConflicts() {
  if (!journal_.IsComplete()) std::erase_if(conflicts_, [](const Conflict& each) { return !each.other_writes; });
  return std::move(conflicts_);
}

}  // namespace tilecheck::device

#include "fakers/device/machine/pipe_order.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {
namespace {

constexpr int32_t kEventIds = 8;
constexpr uint32_t kLockIds = 32;
// A copy out is compared with the copies in that follow it, until this many more have been started.
constexpr size_t kRecentWrites = 32;

const char* NameOfPipe(Pipe pipe) {
  constexpr const char* kNames[] = {"S", "V", "M", "MTE1", "MTE2", "MTE3", "ALL", "FIX"};
  return kNames[static_cast<size_t>(pipe)];
}

std::string MissingFlag(Pipe first, Pipe second) {
  return fmt::format("Nothing makes it wait: there is no {}_{} flag, queue or PipeBarrier<PIPE_ALL> between the two",
                     NameOfPipe(first), NameOfPipe(second));
}

bool IsOwnLocal(const Access& access) { return IsLocal(access.space) && access.host == Access::kOwnCore; }

}  // namespace

PipeOrder::PipeOrder(Journal& journal, BufferTable& buffers, bool is_cube)
    : journal_(journal), buffers_(buffers), is_cube_(is_cube), histories_(is_cube ? kCubeSpaceCount : 1) {
  for (size_t pipe = 0; pipe < kPipes; ++pipe) clocks_[pipe][pipe] = 1;
}

void PipeOrder::Learn(Pipe pipe, const Clock& clock) {
  Clock& own = ClockOf(pipe);
  for (size_t other = 0; other < kPipes; ++other) own[other] = std::max(own[other], clock[other]);
}

// The scalar pipe hands every instruction to its pipe, so a pipe always knows what the scalar pipe knows.
PipeOrder::Clock PipeOrder::Signal(Pipe pipe) {
  Learn(pipe, ClockOf(Pipe::kScalar));
  const Clock known = ClockOf(pipe);
  ++ClockOf(pipe)[static_cast<size_t>(pipe)];
  return known;
}

const std::vector<RacedRead>& PipeOrder::Hear(const Instruction& instruction, bool changes_nothing) {
  raced_.clear();
  // What a pipe does behind an early wait happens later than the stream says, so its order is not known.
  if (!early_waits_.empty()) return raced_;
  Learn(instruction.pipe, ClockOf(Pipe::kScalar));
  for (const Access& source : instruction.Sources()) {
    if (IsOwnLocal(source)) HearLocal(instruction, source, false);
    if (source.space == Space::kGlobal && instruction.pipe == Pipe::kMte2) HearGlobalRead(instruction, source);
  }
  const Access& target = instruction.target;
  if (IsOwnLocal(target) && instruction.operation != Operation::kScatter && !changes_nothing) {
    HearLocal(instruction, target, true);
  } else if (target.space == Space::kGlobal && (instruction.pipe == Pipe::kMte3 || instruction.pipe == Pipe::kFix)) {
    HearGlobalWrite(instruction);
  }
  return raced_;
}

void PipeOrder::HearGlobalWrite(const Instruction& instruction) {
  while (!recent_writes_.empty() && (recent_writes_.size() == kRecentWrites || IsKnownToMte2(recent_writes_.front()))) {
    recent_writes_.pop_front();
  }
  const auto pipe = static_cast<size_t>(instruction.pipe);
  recent_writes_.push_back(
      {instruction.target.owner, instruction.pipe, {clocks_[pipe][pipe], instruction.site}, instruction.target.rows});
}

void PipeOrder::HearLocal(const Instruction& instruction, const Access& access, bool is_write) {
  const auto pipe = static_cast<size_t>(instruction.pipe);
  // What a read takes from beyond its buffer is nothing that the kernel wants, so it does not matter who changes that.
  const Buffer* owner = is_write || is_cube_ ? nullptr : buffers_.Find(access.owner);
  const Span hull = access.rows.Hull();
  const bool is_cut = owner != nullptr && access.rows.Depth() == 0 && hull.end > owner->span.end;
  if (is_cut && hull.begin >= owner->span.end) return;
  const Pattern rows = is_cut ? Pattern(hull.begin, static_cast<uint64_t>(owner->span.end - hull.begin)) : access.rows;

  Histories& histories = HistoriesOf(access.space);
  for (size_t other = 1; other < kPipes; ++other) {
    for (const bool other_wrote : {true, false}) {
      if ((is_write || other_wrote) && histories[other][other_wrote ? 1 : 0].latest > clocks_[pipe][other]) {
        CheckAgainst(instruction, access.space, rows, is_write, static_cast<Pipe>(other), other_wrote);
      }
    }
  }
  if (instruction.pipe == Pipe::kScalar) return;

  History& history = histories[pipe][is_write ? 1 : 0];
  const Stamp stamp{clocks_[pipe][pipe], instruction.site};
  if (!history.stamps) history.stamps.emplace();
  // An earlier access to the same bytes since the pipe's last signal races with whatever this one would.
  if (history.latest == stamp.time &&
      !history.stamps->AnyOf(rows.Hull(), [&](const Stamp& earlier) { return earlier.time != stamp.time; })) {
    return;
  }
  history.latest = stamp.time;
  rows.ForEachSpan([&](Span row) { history.stamps->Assign(row, stamp); });
}

void PipeOrder::CheckAgainst(const Instruction& instruction, Space space, const Pattern& rows, bool is_write,
                             Pipe other, bool other_wrote) {
  const RangeMap<Stamp>& stamps = *HistoriesOf(space)[static_cast<size_t>(other)][other_wrote ? 1 : 0].stamps;
  const uint32_t known = ClockOf(instruction.pipe)[static_cast<size_t>(other)];
  if (!stamps.AnyOf(rows.Hull(), [&](const Stamp& stamp) { return stamp.time > known; })) return;
  std::optional<std::pair<Span, uint32_t>> clash;
  rows.ForEachSpan([&](Span row) {
    stamps.ForEach(row, [&](Span part, const Stamp& stamp) {
      if (!clash && stamp.time > known) clash = {part, stamp.site};
    });
  });
  if (!clash) return;
  if (instruction.pipe == Pipe::kScalar) return WaitForPipe(other);

  std::string rule = fmt::format("{} before {}", NameOfPipe(other), NameOfPipe(instruction.pipe));
  if (!journal_.Wants(FindingKind::kKernelRace, rule)) return;
  const auto [span, other_site] = *clash;
  const Buffer* buffer = buffers_.Find(buffers_.At(span.begin));
  journal_.Report({.kind = FindingKind::kKernelRace,
                   .rule = std::move(rule),
                   .message = fmt::format(
                       "on {}, {} {} bytes {} to {} of {} while {} may still be {} them. {}", journal_.CoreName(),
                       NameOfPipe(instruction.pipe), is_write ? "writes" : "reads", span.begin, span.end, NameOf(space),
                       NameOfPipe(other), other_wrote ? "writing" : "reading", MissingFlag(other, instruction.pipe)),
                   .stack = journal_.StackOf(instruction.site),
                   .span = span,
                   .buffer_stack = journal_.StackOf(buffer != nullptr ? buffer->site : 0),
                   .other_stack = journal_.StackOf(other_site),
                   .memory = space});
}

void PipeOrder::HearGlobalRead(const Instruction& instruction, const Access& access) {
  const Span read = access.rows.Hull();
  for (const GlobalWrite& write : recent_writes_) {
    if (write.region != access.owner || IsKnownToMte2(write) || !write.rows.Hull().Meets(read)) continue;
    const auto [entry, is_new] = suspicions_.try_emplace({write.stamp.site, instruction.site});
    if (is_new) {
      const Span both = write.rows.Hull().Within(read);
      entry->second = journal_.Suspect(
          {.kind = FindingKind::kKernelRace,
           .rule = fmt::format("{} before MTE2 in {}", NameOfPipe(write.pipe), journal_.PortOf(access.owner)),
           .message = fmt::format("on {}, MTE2 reads {} while {} may still be writing them. {}", journal_.CoreName(),
                                  journal_.Describe(access.owner, both), NameOfPipe(write.pipe),
                                  MissingFlag(write.pipe, Pipe::kMte2)),
           .stack = journal_.StackOf(instruction.site),
           .region = access.owner,
           .span = both,
           .other_stack = journal_.StackOf(write.stamp.site)});
    }
    const uint32_t suspicion = entry->second;
    write.rows.ForEachSpan([&](Span row) {
      if (row.Meets(read)) raced_.push_back({row, suspicion});
    });
  }
}

void PipeOrder::CheckId(const char* what, int64_t id, int64_t count) {
  if ((id >= 0 && id < count) || !journal_.Wants(FindingKind::kKernelAlignment, what)) return;
  journal_.Report({.kind = FindingKind::kKernelAlignment,
                   .rule = what,
                   .message = fmt::format("{} uses {} as the {}, and the hardware has only 0 to {}. Each buffer of "
                                          "a queue takes one",
                                          journal_.CoreName(), id, what, count - 1),
                   .stack = journal_.StackOf(journal_.Site())});
}

void PipeOrder::SetEvent(Pipe from, Pipe to, int32_t id) {
  // Such a flag is only a barrier within one pipe.
  if (from == to || !Has(from) || !Has(to)) return;
  CheckId("id of an event", id, kEventIds);
  const auto is_same = [&](const Event& event) { return event.from == from && event.to == to && event.id == id; };
  if (const auto wait = std::ranges::find_if(early_waits_, is_same); wait != early_waits_.end()) {
    journal_.NoteUntested("it waits for an event before it sets it, so the order of its pipes was not checked there",
                          wait->site);
    early_waits_.erase(wait);
    return WaitForAllPipes();
  }
  if (const auto earlier = std::ranges::find_if(set_events_, is_same); earlier != set_events_.end()) {
    constexpr const char* kRule = "event set twice";
    if (journal_.Wants(FindingKind::kKernelDeadlock, kRule)) {
      journal_.Report({.kind = FindingKind::kKernelDeadlock,
                       .rule = kRule,
                       .message = fmt::format("{} sets the event {}_{} with the id {} again before anything has "
                                              "waited for it, which can hang the core",
                                              journal_.CoreName(), NameOfPipe(from), NameOfPipe(to), id),
                       .stack = journal_.StackOf(journal_.Site())});
    }
    journal_.Stop(Ending::kFault);
  }
  set_events_.push_back({from, to, id, 0, Signal(from)});
}

void PipeOrder::WaitEvent(Pipe from, Pipe to, int32_t id) {
  if (from == to || !Has(from) || !Has(to)) return;
  const auto event = std::ranges::find_if(
      set_events_, [&](const Event& each) { return each.from == from && each.to == to && each.id == id; });
  if (event != set_events_.end()) {
    Learn(to, event->clock);
    *event = set_events_.back();
    set_events_.pop_back();
    return;
  }
  early_waits_.push_back({from, to, id, journal_.Site(), {}});
  // A scalar pipe that waits hands out no more instructions, and so never the one that sets the event. Neither can more
  // waits be pending than there are events.
  if (to == Pipe::kScalar || early_waits_.size() > kPipes * kEventIds) CheckWaitsAreOver();
}

void PipeOrder::CheckWaitsAreOver() {
  if (early_waits_.empty()) return;
  const Event& wait = early_waits_.front();
  if (!journal_.IsCertain(journal_.Core())) journal_.Stop(Ending::kLost);
  journal_.Report({.kind = FindingKind::kKernelDeadlock,
                   .rule = "event",
                   .message = fmt::format("{} waits for an event more often than it sets it: {}_{} with the id {}",
                                          journal_.CoreName(), NameOfPipe(wait.from), NameOfPipe(wait.to), wait.id),
                   .stack = journal_.StackOf(wait.site)});
  journal_.Stop(Ending::kFault);
}

void PipeOrder::TakeLock(Pipe pipe, uint32_t id, bool waits) {
  CheckId("id of a buffer's lock", id, kLockIds);
  if (waits && id < locks_.size()) Learn(pipe, locks_[id]);
}

void PipeOrder::ReleaseLock(Pipe pipe, uint32_t id) {
  if (id >= locks_.size()) locks_.resize(id + 1);
  const Clock known = Signal(pipe);
  for (size_t other = 0; other < kPipes; ++other) locks_[id][other] = std::max(locks_[id][other], known[other]);
}

void PipeOrder::WaitForAllPipes() {
  for (size_t pipe = 1; pipe < kPipes; ++pipe) ClockOf(Pipe::kScalar)[pipe] = clocks_[pipe][pipe]++;
}

}  // namespace tilecheck::device

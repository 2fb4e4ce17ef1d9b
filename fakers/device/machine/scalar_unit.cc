#include "fakers/device/machine/scalar_unit.h"

#include <cstring>
#include <utility>

#include "fakers/device/machine/addresses.h"

namespace tilecheck::device {

void ScalarUnit::RunThreads(uint64_t count) {
  constexpr uint64_t kMaxThreads = 2048;
  if (count > kMaxThreads) stream_.OverLimit("number of SIMT threads", count, kMaxThreads);
  if (count != 0) stream_.bounds.NoteThreads();
  pipe_ = count != 0 ? Pipe::kVector : Pipe::kScalar;
}

void ScalarUnit::SetAccess(Access& access, uint64_t address, uint64_t bytes) {
  const uint32_t buffer = std::exchange(next_buffer_, kNoBuffer);
  if (IsInSharedBuffer(address)) return stream_.SetShared(access, address, bytes);
  IsInUb(address) ? stream_.SetLocal(access, address, bytes, buffer, 1) : stream_.SetGlobal(access, address, bytes);
}

void ScalarUnit::Steer(const Flow& flow) {
  if (flow.knowledge == Knowledge::kUnknown) stream_.journal.Lose("its course depends on a value from {}", flow.from);
  if (flow.knowledge == Knowledge::kAssumed) stream_.journal.Assume(flow.from);
}

void* ScalarUnit::SpellOutFill(uint64_t address, uint64_t bytes) {
  for (uint64_t i = 0; i < bytes; ++i) {
    scratch_[i] = static_cast<uint8_t>(last_.source.first >> 8 * ((address + i) % last_.index));
  }
  last_ = {.knowledge = Knowledge::kReal, .source = last_.source};
  return scratch_.data();
}

void* ScalarUnit::LoadMessage(Span span, uint32_t site) {
  Messages& messages = *stream_.device.messages;
  messages.NotePoll(span.begin, site);
  const uint32_t time_before = stream_.Now().time;
  bool is_known = true;
  messages.Read(span, [&](Span part, const uint8_t* bytes) {
    is_known &= bytes != nullptr;
    if (is_known)
      std::memcpy(&scratch_[static_cast<size_t>(part.begin - span.begin)], bytes, static_cast<size_t>(part.Size()));
  });
  // As with a flag, the sender of a new message may have waited for any of this core's pipes.
  if (stream_.Now().time != time_before) stream_.order.WaitForAllPipes();
  if (is_known) last_.knowledge = Knowledge::kReal;
  return is_known ? scratch_.data() : nullptr;
}

void* ScalarUnit::Load(uint64_t address, uint64_t bytes, ValueUse use, uint32_t flow) {
  const std::vector<Region>& regions = stream_.device.launch.regions;
  const char* from = "the UB that the model has not computed";
  void* real = nullptr;
  last_ = {};
  last_is_own_ = false;
  if (address == kUnknownValueTag) {
    from = "a reduction";
    last_ = stream_.origin.Accumulator();
  } else if (IsUnknownValue(address)) {
    from = reinterpret_cast<const char*>(address - kUnknownValueTag);
  } else {
    Instruction instruction(pipe_, Operation::kLoad, stream_.journal.Site());
    Access& access = instruction.AddSource();
    SetAccess(access, address, bytes);
    const bool is_global = access.space == Space::kGlobal;
    if (is_global) from = regions[access.owner].name.c_str();
    stream_.Issue(instruction);
    if (access.space == Space::kMessages) {
      from = "a message between cores";
      if (void* known = LoadMessage(access.rows.Hull(), instruction.site)) return known;
    } else if (access.space != Space::kNone)
      last_ = stream_.origin.OfScalar(access, stream_.Now());
    // Other threads would have written by now what this one finds unwritten, or as it left it.
    if (threads_out_of_order_ && (!is_global || last_.IsJunk())) last_ = {};
    if (last_.junk == Junk::kRaced) stream_.journal.Confirm(last_.index);
    if (last_.knowledge == Knowledge::kAssumed) from = regions[last_.index].name.c_str();
    if (last_.IsRealFill()) {
      if (is_global) stream_.device.contents.NoteReadOfFill();
      real = SpellOutFill(address, bytes);
    } else if (last_.knowledge == Knowledge::kReal) {
      real = is_global ? scratch_.data() : stream_.origin.Values(static_cast<int64_t>(address));
      if (is_global) stream_.device.contents.ReadValues(access.owner, access.rows.Hull(), scratch_.data());
    }
  }
  flows_[flow].source = last_.source.first;
  if (real != nullptr) return real;
  if (last_.knowledge > flows_[flow].knowledge) {
    flows_[flow] = {last_.knowledge, last_.source.first, last_.IsJunk() ? 0 : last_.index, from};
  }
  if (use == ValueUse::kSteers) Steer({.knowledge = last_.knowledge, .from = from});
  return std::memset(scratch_.data(), 0, bytes);
}

void* ScalarUnit::Store(uint64_t address, uint64_t bytes, ValueOrigin origin, uint32_t flow, uint64_t bits) {
  Instruction instruction(pipe_, Operation::kStore, stream_.journal.Site());
  Access& target = instruction.target;
  SetAccess(target, address, bytes);
  const bool bypasses_cache = std::exchange(next_bypasses_cache_, false);
  if (pipe_ == Pipe::kScalar && !bypasses_cache) instruction.manner = Manner::kCached;

  const bool is_moved = (origin == ValueOrigin::kMovedInteger || origin == ValueOrigin::kMovedFloat) && !last_is_own_;
  Content& stored = instruction.stored;
  if (is_moved) {
    stored = last_.Moved(target.rows.Hull().begin);
    stored.filled = false;
  } else if (origin == ValueOrigin::kComputed || flows_[flow].knowledge == Knowledge::kReal) {
    stored = {.knowledge = Knowledge::kReal, .source = Source::OfScalar(bits)};
  } else {
    stored = {.knowledge = flows_[flow].knowledge, .index = flows_[flow].input, .source = {flows_[flow].source}};
  }
  if (!stream_.device.contests.Any()) stored.source = {};
  stream_.Issue(instruction);
  if (target.space != Space::kMessages) stream_.device.divisions.Hear(bits);
  if (stored.knowledge != Knowledge::kReal) return scratch_.data();
  const Span span = target.rows.Hull();
  if (target.space == Space::kMessages) return stream_.device.messages->Write(span);
  if (target.space == Space::kGlobal && stream_.device.contents.KeepsValues(target.owner, span))
    return stream_.device.contents.PlaceOfValues(target.owner, span.begin);
  return target.space == Space::kUb ? stream_.origin.Values(static_cast<int64_t>(address)) : scratch_.data();
}

uint64_t ScalarUnit::DivideByZero() {
  Divisions& divisions = stream_.device.divisions;
  // A zero that the model made up says nothing about the plan.
  if (!stream_.journal.IsCertain(stream_.journal.Core())) stream_.journal.Stop(Ending::kLost);
  if (!divisions.GoesPast(stream_.journal.Site()))
    stream_.Crash("division by zero", "divides by zero, and uses the result");
  return divisions.Quotient();
}

void ScalarUnit::AtomicUpdate(uint64_t address, uint64_t bytes) {
  Instruction instruction(pipe_, Operation::kStore, stream_.journal.Site());
  SetAccess(instruction.target, address, bytes);
  instruction.manner = Manner::kAtomic;
  stream_.Issue(instruction);
}

}  // namespace tilecheck::device

#include "fakers/device/machine/register_unit.h"

#include <algorithm>
#include <bit>

namespace tilecheck::device {
namespace {

// A bit of Lanes::flags stands for this many bytes of a register.
constexpr int64_t kJunkUnit = 8;
// Runs are searched one by one, so a long function issues them before there are more than this many.
constexpr size_t kMostRuns = 24;

}  // namespace

Lanes RegisterUnit::LanesAt(int64_t address, RegisterForm form) {
  const RangeMap<Content>& ub = stream_.origin.Ub();
  const auto [span, first] = ub.At(address);
  const uint32_t step = form.in_order ? first.source.step * uint64_t{form.width} / kRegisterBytes : 0;
  Lanes lanes{uint64_t{first.source.At(address)} << 32 | step, 0};
  if (!form.in_order || (!first.IsJunk() && span.end >= address + form.width)) return lanes;
  ub.ForEach({address, address + form.width}, [&](Span part, const Content& content) {
    if (!content.IsJunk()) return;
    const int64_t begin = ((part.begin - address) * kRegisterBytes / form.width + kJunkUnit - 1) / kJunkUnit;
    const int64_t end = (part.end - address) * kRegisterBytes / form.width / kJunkUnit;
    if (begin >= end) return;
    // The junk that comes first is the likeliest to be stored.
    if (lanes.flags == 0) last_junk_ = Content::OfJunk(content.junk, content.index);
    lanes.flags |= (uint64_t{1} << end) - (uint64_t{1} << begin);
  });
  return lanes;
}

// A load takes a whole register whatever the kernel wants of it. Only its first byte is sure to be wanted, and with
// that all since the last load of its run. One that starts on junk wants nothing.
Lanes RegisterUnit::Load(uint64_t address, RegisterForm form, uint64_t caller) {
  const int64_t start = std::clamp(static_cast<int64_t>(address), -kFarthestReach, kFarthestReach);
  const Span whole{start, start + form.width};
  if (start < 0 || whole.end > static_cast<int64_t>(stream_.device.launch.ub_bytes)) {
    stream_.bounds.CheckRegisterLoad(whole, stream_.journal.Site());
    if (start < 0 || start >= static_cast<int64_t>(stream_.device.launch.ub_bytes)) return {};
  }
  IssueStoresTo(whole, 0);
  const Lanes lanes = LanesAt(start, form);
  if ((lanes.flags & 1) == 0 || start % form.alignment != 0)
    Add(Operation::kLoad, {start, start + 1}, form, {}, caller);
  return lanes;
}

void RegisterUnit::Store(uint64_t address, uint64_t bytes, RegisterForm form, Lanes lanes, uint64_t caller) {
  const int64_t start = std::clamp(static_cast<int64_t>(address), -kFarthestReach, kFarthestReach);
  const Span span{start, start + static_cast<int64_t>(bytes != 0 ? std::min<uint64_t>(bytes, UINT32_MAX) : form.width)};
  IssueStoresTo(span, caller);
  if (bytes == 0) return Add(Operation::kScatter, span, form, {}, caller);

  Content content{.filled = (lanes.flags & Lanes::kFilled) != 0};
  if (content.filled && form.in_order && form.width == kRegisterBytes)
    content.index = lanes.flags >> Lanes::kRealBytesShift & 7;
  if (content.filled || stream_.device.contests.Any()) {
    const auto step = static_cast<uint32_t>((lanes.origin & UINT32_MAX) * kRegisterBytes / form.width);
    content.source = Source::Through(start, static_cast<uint32_t>(lanes.origin >> 32), step);
  }
  uint64_t junk = form.in_order ? lanes.flags & Lanes::kJunkBits : 0;
  const auto byte_of = [&](int64_t unit) {
    return std::min(start + unit * kJunkUnit * form.width / kRegisterBytes, span.end);
  };
  int64_t done = start;
  while (junk != 0 && done < span.end) {
    const int first = std::countr_zero(junk);
    const int end = first + std::countr_one(junk >> first);
    Add(Operation::kStore, {done, byte_of(first)}, form, content, caller);
    if (byte_of(first) != start) form.alignment = 1;
    Add(Operation::kStore, {byte_of(first), byte_of(end)}, form, last_junk_, caller);
    form.alignment = 1;
    done = byte_of(end);
    junk &= ~uint64_t{0} << end;
  }
  Add(Operation::kStore, {done, span.end}, form, content, caller);
}

void RegisterUnit::Scatter(uint64_t address, uint64_t caller) {
  const Span span{static_cast<int64_t>(address), EndOfBufferAt(static_cast<int64_t>(address))};
  if (span.begin < 0) return;
  IssueStoresTo(span, caller);
  Add(Operation::kScatter, span, {.width = 0, .alignment = 1, .in_order = false}, {}, caller);
}

int64_t RegisterUnit::EndOfBufferAt(int64_t address) {
  const Buffer* buffer = stream_.buffers.Find(stream_.buffers.At(address));
  return buffer != nullptr ? buffer->span.end : static_cast<int64_t>(stream_.device.launch.ub_bytes);
}

void RegisterUnit::Add(Operation operation, Span span, RegisterForm form, const Content& content, uint64_t caller) {
  if (span.Size() <= 0) return;
  is_busy_ = true;
  auto run = std::ranges::find(runs_, caller, &Run::caller);
  uint32_t site = 0;
  if (run != runs_.end()) {
    const int64_t reach = run->span.end + (operation == Operation::kLoad ? form.width : 0);
    if (run->operation == operation && span.begin >= run->span.begin && span.begin <= reach && span.end <= run->limit &&
        span.begin % form.alignment == 0 && run->content == content) {
      run->span.end = std::max(run->span.end, span.end);
      return;
    }
    site = run->site;
    Issue(*run);
  } else {
    if (runs_.size() == kMostRuns) IssueAll();
    is_busy_ = true;
    site = stream_.journal.Site();
    run = runs_.emplace(runs_.end());
  }
  *run = {caller, operation, site, form.alignment, span, EndOfBufferAt(span.begin), content};
}

void RegisterUnit::IssueStoresTo(Span span, uint64_t caller) {
  for (size_t i = 0; i < runs_.size();) {
    if (runs_[i].operation == Operation::kLoad || runs_[i].caller == caller || !runs_[i].span.Meets(span)) {
      ++i;
      continue;
    }
    Issue(runs_[i]);
    runs_[i] = runs_.back();
    runs_.pop_back();
  }
}

void RegisterUnit::Issue(const Run& run) {
  Instruction instruction(Pipe::kVector, run.operation, run.site);
  Access& access = run.operation == Operation::kLoad ? instruction.AddSource() : instruction.target;
  stream_.SetLocal(access, static_cast<uint64_t>(run.span.begin), static_cast<uint64_t>(run.span.Size()), kNoBuffer,
                   run.alignment);
  instruction.stored = run.content;
  stream_.Issue(instruction);
}

void RegisterUnit::IssueAll() {
  is_busy_ = false;
  // A load that came after a store to its bytes has issued that store already, so the loads that are left came first.
  for (const bool loads : {true, false}) {
    for (const Run& run : runs_) {
      if ((run.operation == Operation::kLoad) == loads) Issue(run);
    }
  }
  runs_.clear();
}

}  // namespace tilecheck::device

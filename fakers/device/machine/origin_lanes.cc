// Origin's instructions that compute lane by lane. The operands' elements may differ in width, so a range of bytes is
// turned into the lanes of its row, and those into the bytes of the target.
#include <algorithm>

#include "fakers/device/machine/origin.h"

namespace tilecheck::device {
namespace {

// One row of an operand.
struct LaneRow {
  Span span;
  int64_t lane_bits;

  LaneRow(const Access& access, int64_t row)
      : span(access.rows.Row(row)), lane_bits(static_cast<int64_t>(access.lane_bits)) {}

  int64_t LaneCount() const { return LaneFrom(span.end); }
  // The lane that holds the byte, and the first lane that starts at it or later.
  int64_t LaneOf(int64_t byte) const { return (byte - span.begin) * 8 / lane_bits; }
  int64_t LaneFrom(int64_t byte) const { return ((byte - span.begin) * 8 + lane_bits - 1) / lane_bits; }
  int64_t StartOf(int64_t lane) const { return std::min(span.begin + lane * lane_bits / 8, span.end); }

  Span LanesMeeting(Span bytes) const { return {LaneOf(bytes.begin), LaneFrom(bytes.end)}; }
  Span LanesInside(Span bytes) const {
    return {LaneFrom(bytes.begin), bytes.end == span.end ? LaneCount() : LaneOf(bytes.end)};
  }
  Span BytesInside(Span lanes) const { return {span.begin + (lanes.begin * lane_bits + 7) / 8, StartOf(lanes.end)}; }
  Span BytesOf(Span lanes) const { return {StartOf(lanes.begin), StartOf(lanes.end)}; }
};

}  // namespace

Source Origin::SumOfSources(const Instruction& instruction) const {
  if (!contests_.Any()) return {};
  uint32_t sum = 0;
  for (const Access& source : instruction.Sources()) {
    const int64_t start = source.rows.Hull().begin;
    sum += ub_.At(start).value.source.At(start);
  }
  return Source::Through(instruction.target.rows.Hull().begin, sum, Source::kInputStep);
}

void Origin::Compute(const Instruction& instruction) {
  const Access& target = instruction.target;
  const bool has_junk = std::ranges::any_of(instruction.Sources(), [&](const Access& each) { return HasJunk(each); });
  if (target.space == Space::kAccumulator) {
    if (target.starts_tile) accumulator_ = {};
    if (!accumulator_.IsJunk()) accumulator_.source.first += SumOfSources(instruction).At(0);
    instruction.sources[0].rows.ForEachSpan([&](Span row) {
      ub_.ForEach(row, [&](Span, const Content& content) {
        if (content.IsJunk()) accumulator_ = Content::OfJunk(content.junk, content.index);
      });
    });
    return;
  }
  const Content result = InTile({}, instruction);
  if (!has_junk && !contests_.Any()) return AssignRows(target.rows, result);

  journal_.Charge(static_cast<uint64_t>(target.rows.RowCount()));
  for (int64_t row = 0; row < target.rows.RowCount(); ++row) {
    if (contests_.Any()) AddSources(instruction, row);
    if (has_junk) AddJunk(instruction, row);
  }
  if (!contests_.Any()) AssignRows(target.rows, result);
  for (Piece& piece : pieces_) {
    if (piece.content.IsJunk()) continue;
    piece.content.tile_of = result.tile_of;
    piece.content.tile_start = result.tile_start;
  }
  AssignPieces();
}

// Walks along the row, and starts a new piece wherever the range of any source ends.
void Origin::AddSources(const Instruction& instruction, int64_t row) {
  const LaneRow to(instruction.target, row);
  for (int64_t lane = 0, end = 0; lane < to.LaneCount(); lane = end) {
    end = to.LaneCount();
    uint32_t value = 0;
    uint32_t step = 0;
    for (const Access& source : instruction.Sources()) {
      const LaneRow from(source, row);
      const int64_t start = from.StartOf(lane);
      const auto [span, content] = ub_.At(start);
      if (span.end < from.span.end) end = std::clamp(from.LaneFrom(span.end), lane + 1, end);
      value += content.source.At(start);
      step += static_cast<uint32_t>(content.source.step * from.lane_bits / to.lane_bits);
      // Sums that start at the same element differ if they are not equally long.
      if (instruction.operation == Operation::kReduce) value += static_cast<uint32_t>(from.lane_bits);
    }
    const Span bytes{to.StartOf(lane), end == to.LaneCount() ? to.span.end : to.StartOf(end)};
    pieces_.push_back({bytes, {.source = Source::Through(bytes.begin, value, step)}});
  }
}

// An element that is junk only in part may be shifted or masked on purpose, so lanes are rounded inwards. Any element
// of a group spoils its reduction, so those are rounded outwards.
void Origin::AddJunk(const Instruction& instruction, int64_t row) {
  const LaneRow to(instruction.target, row);
  const std::span<const Access> sources = instruction.Sources();
  for (const Access& source : sources) {
    const LaneRow from(source, row);
    ub_.ForEach(from.span, [&](Span part, const Content& content) {
      if (!content.IsJunk()) return;
      const Content junk = Content::OfJunk(content.junk, content.index);
      const Span lanes = instruction.operation == Operation::kReduce ? from.LanesMeeting(part) : from.LanesInside(part);
      // Nothing can be meant to choose between a value and one that depends on a race.
      if (source.decisive || content.junk == Junk::kRaced) return pieces_.push_back({to.BytesInside(lanes), junk});
      if (&source != sources.data() || sources.size() == 1 || sources[1].decisive) return;
      const LaneRow other(sources[1], row);
      ub_.ForEach(other.BytesOf(lanes), [&](Span both, const Content& others) {
        if (others.IsJunk()) pieces_.push_back({to.BytesInside(other.LanesInside(both)), junk});
      });
    });
  }
}

}  // namespace tilecheck::device

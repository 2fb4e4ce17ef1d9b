// Origin's copies and stores. origin_lanes.cc has the instructions that compute.
#include "fakers/device/machine/origin.h"

#include <algorithm>
#include <cstring>

#include "fakers/device/machine/chip.h"

namespace tilecheck::device {
namespace {

// Tiles of one tensor have one name, and so have the results of comparisons.
uint32_t TileNameOf(const Instruction& instruction) {
  const Access& source = instruction.sources[0];
  return source.space == Space::kGlobal ? source.owner + 2 : 1;
}

bool IsZero(const Content& content) { return content.filled && content.source == Source{}; }

}  // namespace

Origin::Origin(const Launch& launch, GlobalContents& global, Messages* messages, const Contests& contests,
               Journal& journal)
    : launch_(launch), global_(global), messages_(messages), contests_(contests), journal_(journal) {
  // The library sets single bits of a message, and leaves the fields that it has no use for as they are.
  const Span scratch = ChipOf(launch.npu_arch).message_scratch;
  if (messages == nullptr) return;
  ub_.Assign(scratch, {.knowledge = Knowledge::kReal});
  std::memset(Values(scratch.begin), 0, static_cast<size_t>(scratch.Size()));
}

uint8_t* Origin::Values(int64_t address) {
  if (!values_) {
    const Chip chip = ChipOf(launch_.npu_arch);
    const int64_t end = static_cast<int64_t>(launch_.ub_bytes) + chip.library_ub_bytes;
    values_ = std::make_unique_for_overwrite<uint8_t[]>(static_cast<size_t>(std::max(end, chip.message_scratch.end)));
  }
  return values_.get() + address;
}

bool Origin::ChangesNothing(const Instruction& instruction) const {
  if (instruction.operation != Operation::kStore || !instruction.stored.filled) return false;
  return !ub_.AnyOf(instruction.target.rows.Hull(), [&](const Content& content) {
    return !content.filled || content.source != instruction.stored.source;
  });
}

void Origin::Hear(const Instruction& instruction, const Author& author, const std::vector<RacedRead>& raced) {
  const Access& target = instruction.target;
  if (target.space == Space::kNone) return;
  // A source that lies outside its memory has been reported, and what comes of it should not be reported again.
  if (std::ranges::count(instruction.Sources(), Space::kNone, &Access::space) != 0)
    return Store(instruction, {}, author);
  if (target.starts_tile && target.space == Space::kUb) MarkRestOfTileStale(instruction);
  switch (instruction.operation) {
    case Operation::kCopy:
      if (target.space == Space::kGlobal) return CopyOut(instruction, author);
      if (instruction.sources[0].space == Space::kGlobal) return CopyIn(instruction, author.moment, raced);
      if (target.space == Space::kMessages) return SendMessage(instruction);
      if (instruction.sources[0].space == Space::kMessages) return ReceiveMessage(instruction);
      return CopyWithinUb(instruction);
    case Operation::kMap:
    case Operation::kReduce: return Compute(instruction);
    case Operation::kRepack:
    case Operation::kMultiply:
    case Operation::kRearrange:
      ConfirmRacesOfWholeSources(instruction);
      return Store(instruction, {.source = SumOfSources(instruction)}, author);
    case Operation::kScatter: return Scatter(target.rows);
    case Operation::kStore: return Store(instruction, instruction.stored, author);
    case Operation::kLoad: return;
  }
}

void Origin::AssignRows(const Pattern& rows, const Content& content) {
  if (rows.Depth() != 0 && !ub_.AnyOf(rows.Hull(), [&](const Content& before) { return before != content; })) return;
  rows.ForEachSpan([&](Span row) { ub_.Assign(row, content); });
}

void Origin::AssignPieces() {
  for (const Piece& piece : pieces_) ub_.Assign(piece.span, piece.content);
  pieces_.clear();
}

void Origin::Store(const Instruction& instruction, const Content& content, const Author& author) {
  const Access& target = instruction.target;
  if (target.space == Space::kUb) return AssignRows(target.rows, content);
  if (target.space == Space::kAccumulator) {
    accumulator_ = content;
    return;
  }
  if (target.space == Space::kMessages) {
    // The scalar unit puts a real value there itself.
    if (content.knowledge == Knowledge::kReal) return;
    return target.rows.ForEachSpan(
        [&](Span row) { IsZero(content) ? messages_->Fill(row, 0) : messages_->WriteUnknown(row); });
  }
  const bool has_values = content.HasValues() && global_.KeepsValues(target.owner, target.rows.Hull());
  const bool is_plain = !content.IsJunk() && !has_values && instruction.manner != Manner::kAtomic && !contests_.Any();
  if (is_plain && global_.TakesResultsUnseen(target.owner)) return global_.NoteResults(target.owner);
  target.rows.ForEachSpan([&](Span row) {
    journal_.Charge();
    global_.Write(target.owner, row, content, author);
  });
}

void Origin::Scatter(const Pattern& rows) {
  rows.ForEachSpan([&](Span row) { ub_.Assign(row, {}); });
}

// A kernel loads each tile of a tensor to the same place, and the last tile is often shorter. What is then left of
// the tile before it is defined, but it is nothing that the kernel can want.
void Origin::MarkRestOfTileStale(const Instruction& instruction) {
  const Span tile = instruction.target.rows.Hull();
  for (int64_t next = tile.end;;) {
    const auto [span, content] = ub_.At(next);
    if (content.tile_of != TileNameOf(instruction) || content.tile_start != tile.begin) return;
    ub_.Assign({next, span.end}, Content::OfJunk(Junk::kStale));
    next = span.end;
  }
}

Content Origin::InTile(Content content, const Instruction& instruction) const {
  const Span target = instruction.target.rows.Hull();
  if (instruction.target.starts_tile) {
    content.tile_of = TileNameOf(instruction);
    content.tile_start = static_cast<int32_t>(target.begin);
  } else if (instruction.source_count == 1 && instruction.sources[0].rows.Hull() == target) {
    const auto [span, before] = ub_.At(target.begin);
    if (span.end < target.end) return content;
    content.tile_of = before.tile_of;
    content.tile_start = before.tile_start;
  }
  return content;
}

void Origin::CopyIn(const Instruction& instruction, const Moment& moment, const std::vector<RacedRead>& raced) {
  const Access& from = instruction.sources[0];
  const Pattern& padded = instruction.target.rows;
  const int64_t right_padding = padded.RowBytes() - from.rows.RowBytes() - instruction.left_padding;
  const Pattern to = padded.Widened(-instruction.left_padding, -right_padding);
  if (padded.RowBytes() != to.RowBytes()) AssignRows(padded, instruction.stored);

  const Content* uniform = global_.Uniform(from.owner, from.rows.Hull());
  if (uniform != nullptr && !uniform->HasValues() && raced.empty() && !contests_.Any()) {
    return AssignRows(to, InTile(*uniform, instruction));
  }
  for (int64_t row = 0; row < to.RowCount(); ++row) {
    journal_.Charge();
    const Span read = from.rows.Row(row);
    const int64_t distance = to.Row(row).begin - read.begin;
    const auto assign = [&](Span part, const Content& content) {
      ub_.Assign({part.begin + distance, part.end + distance}, InTile(content.Moved(distance), instruction));
    };
    global_.ForEach(from.owner, read, [&](Span part, const Content& content) {
      assign(part, content);
      if (content.knowledge != Knowledge::kReal) return;
      journal_.Charge(static_cast<uint64_t>(part.Size()) / kRegisterBytes);
      global_.ReadValues(from.owner, part, Values(part.begin + distance));
    });
    const auto spoil = [&](Span part, uint32_t suspicion) { assign(part, Content::OfJunk(Junk::kRaced, suspicion)); };
    for (const RacedRead& early : raced) spoil(early.span.Within(read), early.suspicion);
    contests_.ForEachRacedPart(from.owner, moment, read, spoil);
  }
}

void Origin::CopyOut(const Instruction& instruction, const Author& author) {
  const Access& from = instruction.sources[0];
  const Access& to = instruction.target;
  const bool has_values =
      global_.KeepsValues(to.owner, {}) && ub_.AnyOf(from.rows.Hull(), std::mem_fn(&Content::HasValues));
  if (has_values || HasJunk(from)) {
    global_.FollowFromNow(to.owner);
  } else if (!contests_.Any()) {
    return Store(instruction, {}, author);
  }
  for (int64_t row = 0; row < to.rows.RowCount(); ++row) {
    journal_.Charge();
    const Span read = from.rows.Row(row);
    const int64_t distance = to.rows.Row(row).begin - read.begin;
    ub_.ForEach(read, [&](Span part, const Content& content) {
      const Span written{part.begin + distance, part.end + distance};
      global_.Write(to.owner, written, content.Moved(distance), author);
      if (content.knowledge != Knowledge::kReal || !global_.KeepsValues(to.owner, written)) return;
      journal_.Charge(static_cast<uint64_t>(part.Size()) / kRegisterBytes);
      std::memcpy(global_.PlaceOfValues(to.owner, written.begin), Values(part.begin), static_cast<size_t>(part.Size()));
    });
  }
}

void Origin::SendMessage(const Instruction& instruction) {
  const Pattern& from = instruction.sources[0].rows;
  for (int64_t row = 0; row < from.RowCount(); ++row) {
    journal_.Charge();
    const int64_t distance = instruction.target.rows.Row(row).begin - from.Row(row).begin;
    ub_.ForEach(from.Row(row), [&](Span part, const Content& content) {
      const Span sent{part.begin + distance, part.end + distance};
      if (content.knowledge == Knowledge::kReal && instruction.manner != Manner::kAtomic) {
        std::memcpy(messages_->Write(sent), Values(part.begin), static_cast<size_t>(part.Size()));
      } else {
        IsZero(content) ? messages_->Fill(sent, 0) : messages_->WriteUnknown(sent);
      }
    });
  }
}

void Origin::ReceiveMessage(const Instruction& instruction) {
  const Pattern& from = instruction.sources[0].rows;
  AssignRows(instruction.target.rows, {});
  for (int64_t row = 0; row < from.RowCount(); ++row) {
    journal_.Charge();
    const int64_t distance = instruction.target.rows.Row(row).begin + instruction.left_padding - from.Row(row).begin;
    messages_->Read(from.Row(row), [&](Span part, const uint8_t* bytes) {
      if (bytes == nullptr) return;
      ub_.Assign({part.begin + distance, part.end + distance}, {.knowledge = Knowledge::kReal});
      std::memcpy(Values(part.begin + distance), bytes, static_cast<size_t>(part.Size()));
    });
  }
}

void Origin::CopyWithinUb(const Instruction& instruction) {
  const Pattern& from = instruction.sources[0].rows;
  const Pattern& to = instruction.target.rows;
  for (int64_t row = 0; row < to.RowCount(); ++row) {
    const int64_t distance = to.Row(row).begin - from.Row(row).begin;
    ub_.ForEach(from.Row(row), [&](Span part, const Content& content) {
      pieces_.push_back({{part.begin + distance, part.end + distance}, content.Moved(distance)});
      if (content.knowledge != Knowledge::kReal) return;
      std::memmove(Values(part.begin + distance), Values(part.begin), static_cast<size_t>(part.Size()));
    });
  }
  AssignPieces();
}

// Junk is not followed through a sort or a gather. But if all of its source was read in a race, then so was whatever it
// picks.
void Origin::ConfirmRacesOfWholeSources(const Instruction& instruction) {
  const auto is_not_raced = [](const Content& each) { return each.junk != Junk::kRaced; };
  for (const Access& source : instruction.Sources()) {
    const Span read = source.rows.Hull();
    if (source.space == Space::kUb && read.Size() != 0 && !ub_.AnyOf(read, is_not_raced))
      journal_.Confirm(ub_.At(read.begin).value.index);
  }
}

bool Origin::HasJunk(const Access& access) const {
  const auto has_junk = [&](Span span) { return ub_.AnyOf(span, [](const Content& each) { return each.IsJunk(); }); };
  if (!has_junk(access.rows.Hull())) return false;
  bool found = false;
  access.rows.ForEachSpan([&](Span row) { found = found || has_junk(row); });
  return found;
}

Content Origin::OfScalar(const Access& access, const Moment& moment) {
  const Span span = access.rows.Hull();
  Content scalar{.knowledge = Knowledge::kReal};
  const auto add = [&](Span part, const Content& content) {
    if (part.begin == span.begin) {
      scalar = content.Moved(-span.begin);
      return;
    }
    if (std::exchange(scalar.filled, false)) scalar.index = 0;
    if (content.knowledge > scalar.knowledge) {
      // A word that is junk only in part may be loaded for its other bytes.
      scalar = {.knowledge = content.knowledge,
                .index = content.knowledge == Knowledge::kAssumed ? content.index : 0,
                .source = scalar.source};
    } else if (!content.IsJunk()) {
      scalar.junk = Junk::kNone;
    }
  };
  if (access.space == Space::kUb) {
    ub_.ForEach(span, add);
    return scalar;
  }
  global_.ForEach(access.owner, span, add);
  if (contests_.Any()) {
    contests_.ForEachRacedPart(access.owner, moment, span,
                               [&](Span, uint32_t suspicion) { journal_.Confirm(suspicion); });
  }
  return scalar;
}

}  // namespace tilecheck::device

#include "fakers/device/machine/cube_origin.h"

#include <algorithm>

namespace tilecheck::device {
namespace {

Content Unwritten(Space space) { return Content::OfJunk(Junk::kUnwrittenCube, static_cast<uint32_t>(space)); }

// Of two kinds of junk, a race says most about the cause.
void Spoil(Content& content, const Content& by) {
  if (by.IsJunk() && (!content.IsJunk() || by.junk == Junk::kRaced)) content = Content::OfJunk(by.junk, by.index);
}

}  // namespace

CubeOrigin::CubeOrigin(GlobalContents& global, Messages* messages, const Contests& contests, Journal& journal)
    : global_(global), messages_(messages), contests_(contests), journal_(journal) {
  for (size_t index = 0; index < kCubeSpaceCount; ++index)
    memories_[index] = RangeMap<Content>(Unwritten(CubeSpaceAt(index)));
}

// Bytes that are read in a race are visited twice: as they are, and as junk.
template <class Visit>
void CubeOrigin::ForEachPart(const Access& access, Span span, const Context& context, const Visit& visit) {
  if (IsOfCube(access.space)) return ContentsOf(access.space).ForEach(span, visit);
  if (access.space == Space::kUb) return context.ub.Ub().ForEach(span, visit);
  if (access.space != Space::kGlobal) return visit(span, Content{});
  global_.ForEach(access.owner, span, visit);
  const auto spoil = [&](Span part, uint32_t suspicion) {
    if (part.Size() > 0) visit(part, Content::OfJunk(Junk::kRaced, suspicion));
  };
  for (const RacedRead& early : context.raced) spoil(early.span.Within(span), early.suspicion);
  if (contests_.Any()) contests_.ForEachRacedPart(access.owner, context.author.moment, span, spoil);
}

bool CubeOrigin::HasJunk(const Access& access, const Context& context) {
  if (IsOfCube(access.space) && !ContentsOf(access.space).AnyOf(access.rows.Hull(), std::mem_fn(&Content::IsJunk)))
    return false;
  if (access.space == Space::kGlobal && context.raced.empty() && !contests_.Any()) {
    if (const Content* uniform = global_.Uniform(access.owner, access.rows.Hull())) return uniform->IsJunk();
    journal_.Charge(static_cast<uint64_t>(access.rows.AsSet().RowCount()));
  }
  bool found = false;
  access.rows.ForEachSpan([&](Span row) {
    if (!found) ForEachPart(access, row, context, [&](Span, const Content& content) { found |= content.IsJunk(); });
  });
  return found;
}

Content CubeOrigin::OfWhole(const Access& access, Span span, const Context& context) {
  Content junk;
  bool has_results = false;
  int64_t raced_bytes = 0;
  ForEachPart(access, span, context, [&](Span part, const Content& content) {
    Spoil(junk, content);
    has_results |= !content.IsJunk();
    if (content.junk == Junk::kRaced) raced_bytes += part.Size();
  });
  return has_results && raced_bytes < span.Size() ? Content{} : junk;
}

Content CubeOrigin::OfAllRows(const Access& access, const Context& context) {
  Content junk;
  bool has_results = false;
  access.rows.ForEachSpan([&](Span row) {
    if (has_results) return;
    const Content content = OfWhole(access, row, context);
    Spoil(junk, content);
    has_results = !content.IsJunk();
  });
  return has_results ? Content{} : junk;
}

Source CubeOrigin::SumOfSources(const Instruction& instruction, const Context& context) {
  Source sum;
  if (!contests_.Any()) return sum;
  for (const Access& source : instruction.Sources()) {
    const int64_t start = source.rows.Hull().begin;
    ForEachPart(source, {start, start + 1}, context,
                [&](Span, const Content& content) { sum.first += content.source.At(start); });
  }
  return sum;
}

void CubeOrigin::Hear(const Instruction& instruction, const Context& context) {
  if (instruction.target.space == Space::kNone) return;
  if (instruction.operation == Operation::kStore) return Store(instruction, instruction.stored, context);
  const std::span<const Access> sources = instruction.Sources();
  // A source that lies outside its memory has been reported, and what comes of it should not be reported again.
  if (std::ranges::count(sources, Space::kNone, &Access::space) != 0) return Store(instruction, {}, context);
  // The library's server sends a word by filling a block of L1 with it.
  if (instruction.target.space == Space::kMessages && sources[0].space == Space::kL1) {
    const auto [span, content] = ContentsOf(Space::kL1).At(sources[0].rows.Hull().begin);
    if (content.filled && span.end >= sources[0].rows.Hull().end)
      return instruction.target.rows.ForEachSpan([&](Span row) { messages_->Fill(row, content.source.first); });
  }
  const Content result{.source = SumOfSources(instruction, context)};
  if (std::ranges::none_of(sources, [&](const Access& source) { return HasJunk(source, context); }))
    return Store(instruction, result, context);
  if (instruction.operation == Operation::kMultiply) return Multiply(instruction, result, context);
  if (instruction.operation == Operation::kRepack && instruction.target.space != Space::kMessages)
    return Repack(instruction, result, context);
  const Content whole = OfAllRows(sources[0], context);
  Store(instruction, whole.IsJunk() ? whole : result, context);
}

void CubeOrigin::Store(const Instruction& instruction, const Content& content, const Context& context) {
  const Access& target = instruction.target;
  if (!IsOfCube(target.space)) return context.ub.Store(instruction, content, context.author);
  RangeMap<Content>& memory = ContentsOf(target.space);
  if (!memory.AnyOf(target.rows.Hull(), [&](const Content& before) { return before != content; })) return;
  target.rows.ForEachSpan([&](Span row) { memory.Assign(row, content); });
}

void CubeOrigin::Repack(const Instruction& instruction, const Content& result, const Context& context) {
  const Access& source = instruction.sources[0];
  const Access& target = instruction.target;
  journal_.Charge(static_cast<uint64_t>(target.rows.RowCount()));
  if (target.space == Space::kGlobal) global_.FollowFromNow(target.owner);
  for (int64_t row = 0; row < target.rows.RowCount(); ++row) {
    Content content = result;
    Spoil(content, OfWhole(source, source.rows.Row(row), context));
    if (target.space == Space::kGlobal) {
      global_.Write(target.owner, target.rows.Row(row), content, context.author);
    } else if (target.space == Space::kUb) {
      context.ub.Assign(target.rows.Row(row), content);
    } else {
      ContentsOf(target.space).Assign(target.rows.Row(row), content);
    }
  }
}

void CubeOrigin::Multiply(const Instruction& instruction, const Content& result, const Context& context) {
  const Pattern& product = instruction.target.rows;
  // For each row of fractals of the left matrix, and then each column of the right one, whether any of them is junk.
  fractals_.clear();
  for (const Access& factor : instruction.Sources().first(2)) {
    for (int64_t row = 0; row < factor.rows.RowCount(); ++row) {
      if (row % instruction.depth == 0) fractals_.emplace_back();
      Spoil(fractals_.back(), OfWhole(factor, factor.rows.Row(row), context));
    }
  }
  const int64_t rows = instruction.sources[0].rows.RowCount() / instruction.depth;
  const Access* start = instruction.source_count == 3 ? &instruction.sources[2] : nullptr;
  journal_.Charge(static_cast<uint64_t>(product.RowCount()));
  for (int64_t fractal = 0; fractal < product.RowCount(); ++fractal) {
    Content content = result;
    Spoil(content, fractals_[static_cast<size_t>(fractal % rows)]);
    Spoil(content, fractals_[static_cast<size_t>(rows + fractal / rows)]);
    if (start != nullptr) Spoil(content, OfWhole(*start, start->rows.Row(fractal), context));
    ContentsOf(Space::kL0C).Assign(product.Row(fractal), content);
  }
}

std::vector<Span> CubeOrigin::Written(Space space) const {
  std::vector<Span> written;
  memories_[CubeIndexOf(space)].ForEach({0, kFarthestReach}, [&](Span span, const Content& content) {
    if (content == Unwritten(space)) return;
    if (written.empty() || written.back().end != span.begin) written.push_back(span);
    written.back().end = span.end;
  });
  return written;
}

}  // namespace tilecheck::device

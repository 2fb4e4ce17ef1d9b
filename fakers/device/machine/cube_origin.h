// The listener that follows junk through a cube core. There is one for each such core.
//
// Tiles are padded to whole fractals, and the padding is seldom written. The cube unit keeps it apart from the results,
// which this does not follow element by element. Instead a row of a target, such as a fractal, is junk only if all of
// the row that it is made of is. A fractal of a product is junk if any fractal that goes into it is.
#pragma once

#include <array>
#include <vector>

#include "fakers/device/machine/origin.h"

namespace tilecheck::device {

class CubeOrigin {
 public:
  /// What one instruction works with.
  struct Context {
    const Author& author;
    const std::vector<RacedRead>& raced;
    /// That of the vector core whose UB the instruction uses, or of any core if it uses none.
    Origin& ub;
  };

  /// Borrows all four. `messages` is null unless the launch is a mixed one.
  CubeOrigin(GlobalContents& global, Messages* messages, const Contests& contests, Journal& journal);

  void Hear(const Instruction& instruction, const Context& context);

  /// The parts of the memory that something has written, in order.
  std::vector<Span> Written(Space space) const;

 private:
  template <class Visit>
  void ForEachPart(const Access& access, Span span, const Context& context, const Visit& visit);
  bool HasJunk(const Access& access, const Context& context);
  /// Junk if all of the span is, and otherwise a plain result.
  Content OfWhole(const Access& access, Span span, const Context& context);
  Content OfAllRows(const Access& access, const Context& context);
  /// One number for all that the instruction reads. It is the same for two cores that work out the same tile.
  Source SumOfSources(const Instruction& instruction, const Context& context);

  void Repack(const Instruction& instruction, const Content& result, const Context& context);
  void Multiply(const Instruction& instruction, const Content& result, const Context& context);
  void Store(const Instruction& instruction, const Content& content, const Context& context);

  RangeMap<Content>& ContentsOf(Space space) { return memories_[CubeIndexOf(space)]; }

  GlobalContents& global_;
  Messages* messages_;
  const Contests& contests_;
  Journal& journal_;
  std::array<RangeMap<Content>, kCubeSpaceCount> memories_;
  std::vector<Content> fractals_;  // What Multiply has worked out.
};

}  // namespace tilecheck::device

// The listener that knows, for each byte of one core's UB, whether anything defined it and where it came from.
//
// Computing on junk is harmless, and correct kernels do it all the time, since the hardware works in whole blocks. So
// junk is only followed, from lane to lane, and is a fault if an output holds it in the end. Where the model cannot
// follow the lanes of an instruction, it takes the result to be defined.
#pragma once

#include <memory>
#include <vector>

#include "fakers/device/machine/global_contents.h"
#include "fakers/device/machine/instruction.h"
#include "fakers/device/machine/messages.h"
#include "fakers/device/machine/pipe_order.h"
#include "fakers/device/machine/range_map.h"

namespace tilecheck::device {

class Origin {
 public:
  /// Borrows all five. `messages` is null unless the launch is a mixed one.
  Origin(const Launch& launch, GlobalContents& global, Messages* messages, const Contests& contests, Journal& journal);

  /// Whether the instruction fills bytes of the UB with the constant that they already hold.
  bool ChangesNothing(const Instruction& instruction) const;

  void Hear(const Instruction& instruction, const Author& author, const std::vector<RacedRead>& raced);

  /// Gives all of the instruction's target one content.
  void Store(const Instruction& instruction, const Content& content, const Author& author);
  /// For a part of a target that the cube core writes.
  void Assign(Span span, const Content& content) { ub_.Assign(span, content); }

  const RangeMap<Content>& Ub() const { return ub_; }
  /// The bytes at an address in the UB. They mean something where their content is Knowledge::kReal.
  uint8_t* Values(int64_t address);
  const Content& Accumulator() const { return accumulator_; }

  /// What a scalar that is loaded from these bytes is: the least known of them, with its source at address 0.
  Content OfScalar(const Access& access, const Moment& moment);

 private:
  struct Piece {
    Span span;
    Content content;
  };

  void CopyIn(const Instruction& instruction, const Moment& moment, const std::vector<RacedRead>& raced);
  void CopyOut(const Instruction& instruction, const Author& author);
  void ReceiveMessage(const Instruction& instruction);
  void SendMessage(const Instruction& instruction);
  void CopyWithinUb(const Instruction& instruction);
  void Compute(const Instruction& instruction);
  void AddSources(const Instruction& instruction, int64_t row);
  void AddJunk(const Instruction& instruction, int64_t row);
  void Scatter(const Pattern& rows);

  /// One number for all that the instruction reads, where its lanes are not followed.
  Source SumOfSources(const Instruction& instruction) const;
  void ConfirmRacesOfWholeSources(const Instruction& instruction);
  bool HasJunk(const Access& access) const;
  /// `content` with the mark of the tile that the target is, or that it is computed in place of.
  Content InTile(Content content, const Instruction& instruction) const;
  void MarkRestOfTileStale(const Instruction& instruction);
  void AssignRows(const Pattern& rows, const Content& content);
  void AssignPieces();

  const Launch& launch_;
  GlobalContents& global_;
  Messages* messages_;
  const Contests& contests_;
  Journal& journal_;
  RangeMap<Content> ub_{Content::OfJunk(Junk::kUnwrittenUb)};
  Content accumulator_;
  std::unique_ptr<uint8_t[]> values_;
  /// An instruction may work in place, so all that it writes is worked out first. A later piece wins.
  std::vector<Piece> pieces_;
};

}  // namespace tilecheck::device

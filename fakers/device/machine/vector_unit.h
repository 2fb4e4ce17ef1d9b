// What the vector instructions that work from the UB to the UB mean.
//
// Most of them work on 256 bytes of their widest operand at a time, and repeat. The mask register says which of those
// lanes are active, or in counter mode how many elements there are in all.
#pragma once

#include "fakers/device/machine/stream.h"

namespace tilecheck::device {

/// Its methods stand for the calls of calls.h.
class VectorUnit {
 public:
  explicit VectorUnit(Stream& stream) : stream_(stream) {}

  void Execute(const VectorCall& call);
  void CopyRows(const LocalRows& to, const LocalRows& from);
  void Rearrange(const LocalRows* to, const LocalRows* from);
  void Transpose(const uint64_t* to, const uint64_t* from, uint64_t repeats, uint64_t to_stride, uint64_t from_stride);
  void UseSelectScratch();

  void SetMask(uint64_t high, uint64_t low);
  void SetCompareMask(uint64_t address);
  uint64_t Control() const { return control_; }
  void SetControl(uint64_t bits) { control_ = bits; }

 private:
  /// Some repeats of a call, and the same lanes in each.
  struct Stretch {
    uint64_t first_repeat = 0;
    uint64_t repeats = 1;
    uint64_t first_lane = 0;
    uint64_t lanes = 0;
    /// If more than 1, `lanes` fill one block, and so many blocks follow each other.
    uint64_t blocks = 1;
  };
  /// A call whose buffers are known.
  struct Decoded {
    VectorCall call;
    uint32_t site = 0;
    uint64_t repeat_lanes = 0;
    bool has_holes = false;  ///< Some lanes between the first and the last active one are masked off.
    bool is_first = true;    ///< None of its instructions has been issued yet.
  };

  void ExecuteElements(Decoded& decoded, uint64_t elements);
  void ExecuteMasked(Decoded& decoded);
  void ExecuteByBlocks(Decoded& decoded, const Stretch& stretch);
  void Issue(Decoded& decoded, const Stretch& stretch);
  void Spread(const Decoded& decoded);

  void SetLanes(Access& access, const VectorOperand& operand, const Decoded& decoded, const Stretch& stretch) const;
  void SetBits(Access& access, const VectorOperand& operand, const Decoded& decoded, const Stretch& stretch) const;
  void SetResults(Instruction& instruction, const Decoded& decoded, const Stretch& stretch) const;
  void SetRows(Access& access, const LocalRows& rows) const;
  void IssueListed(const uint64_t* addresses, uint64_t repeats, uint64_t stride, bool is_write, uint32_t site);

  Stream& stream_;
  uint64_t control_ = 0;
  uint64_t mask_high_ = ~uint64_t{0};
  uint64_t mask_low_ = ~uint64_t{0};
  /// The SDK hands a selection the address of its choices by filling a block with it.
  uint64_t last_fill_address_ = 0;
  uint64_t last_fill_constant_ = 0;
  std::optional<uint64_t> choices_address_;
};

}  // namespace tilecheck::device

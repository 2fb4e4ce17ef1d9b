// What the model knows of the bytes in a memory: whether anything defined them, and where they came from.
#pragma once

#include <cstdint>

namespace tilecheck::device {

/// How well the model knows a value, and so a core whose course such a value has steered.
enum class Knowledge : uint8_t {
  kReal,     ///< It follows from the plan and the case.
  kAssumed,  ///< It is from an input without contents, and was taken to be zero.
  kUnknown,  ///< It is a result of the vector unit, or it is junk.
};

/// Why bytes hold nothing that the kernel can have meant.
enum class Junk : uint8_t {
  kNone,
  kUnwrittenUb,
  kUnwrittenCube,    ///< Of the cube core's memory whose Space is `index`.
  kUnwrittenGlobal,  ///< Of the region `index`.
  kPastTensor,       ///< Read from beyond the region `index`.
  kCopyPadding,      ///< A copy filled up a block, and the kernel chose no value for that.
  kStale,            ///< Left over from a longer tile.
  kAtomicOnJunk,     ///< An atomic operation on bytes of the region `index` that nothing cleared.
  kRaced,            ///< Read while another pipe or core may have been writing. `index` is a suspicion of the journal.
};

/// A fingerprint of the input bytes that something came from: the byte at `address` has `first + step * address`.
///
/// An input's bytes get evenly spaced numbers, and the result of a lane is the sum of its sources. So whatever was
/// computed lane by lane from whole ranges is again a straight line, and two numbers describe a range of any length.
/// Two cores that compute the same element from the same inputs get the same number, wherever their tiles start.
struct Source {
  /// Leaves room to divide the step when elements become wider.
  static constexpr uint32_t kInputStep = 1 << 6;

  uint32_t first = 0;
  uint32_t step = 0;

  static Source Through(int64_t address, uint32_t value, uint32_t step) {
    return {value - step * static_cast<uint32_t>(address), step};
  }
  /// The same for every byte.
  static Source OfScalar(uint64_t bits) { return {static_cast<uint32_t>(bits) + static_cast<uint32_t>(bits >> 32), 0}; }
  static Source OfInput(uint32_t region) { return {(region + 1) * 0x9E3779B1, kInputStep}; }

  uint32_t At(int64_t address) const { return first + step * static_cast<uint32_t>(address); }
  /// For the same bytes, `distance` further up.
  Source Moved(int64_t distance) const { return {At(-distance), step}; }

  bool operator==(const Source&) const = default;
};

struct Content {
  Knowledge knowledge = Knowledge::kUnknown;
  Junk junk = Junk::kNone;
  bool filled = false;  ///< Every element is the scalar that `source` stands for.
  uint32_t index = 0;   ///< See Junk. For assumed bytes, it is the region of their input.
                        ///< For filled ones it is the size of an element if the scalar is real, and otherwise 0.
  Source source{};
  /// Names what the tile that these bytes belong to was loaded from, or is 0, and where that tile starts in the UB.
  uint32_t tile_of = 0;
  int32_t tile_start = 0;

  static Content OfJunk(Junk junk, uint32_t index = 0) { return {.junk = junk, .index = index}; }
  static Content OfFill(uint64_t bits, uint32_t real_bytes = 0) {
    return {.filled = true, .index = real_bytes, .source = Source::OfScalar(bits)};
  }

  /// Whether the bytes are a constant that a scalar load gets back. They take no room among the real values.
  bool IsRealFill() const { return filled && index != 0; }
  bool HasValues() const { return knowledge == Knowledge::kReal || IsRealFill(); }
  bool IsJunk() const { return junk != Junk::kNone; }
  Content Moved(int64_t distance) const { return {knowledge, junk, filled, index, source.Moved(distance)}; }

  bool operator==(const Content&) const = default;
};

}  // namespace tilecheck::device

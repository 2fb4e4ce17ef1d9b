// One instruction of the stream that the listeners judge. A core's units make these from the calls of calls.h.
#pragma once

#include <array>
#include <span>

#include "fakers/device/machine/content.h"
#include "fakers/device/machine/pattern.h"
#include "fakers/device/machine/spaces.h"

namespace tilecheck::device {

/// How the target follows from the sources. In the first four, all operands have the same loops, and row `n` of the
/// target comes from row `n` of each source.
enum class Operation : uint8_t {
  kCopy,       ///< Byte by byte.
  kMap,        ///< Lane by lane.
  kReduce,     ///< Lane by lane, where a source's lane is a group of elements, any of which can spoil the result.
  kRepack,     ///< Row by row, though the rows may differ in length and in their order of bytes.
  kMultiply,   ///< A row is a fractal. See `depth`.
  kRearrange,  ///< In a way that the model does not follow.
  kScatter,    ///< Some of the target is written, and the model does not know which part.
  kStore,      ///< The target gets `stored`.
  kLoad,       ///< There is no target.
};

/// How a write reaches global memory.
enum class Manner : uint8_t {
  kDirect,
  kAtomic,
  kCached,  ///< Through the scalar unit's cache, which writes back whole lines.
};

struct Access {
  /// Stands for the scratch space of the library, which belongs to no buffer.
  static constexpr uint32_t kLibraryBuffer = kNoBuffer - 1;
  static constexpr uint8_t kOwnCore = 0xff;

  Space space = Space::kNone;
  /// Whether junk in this source spoils the result by itself, and not only together with the other such source.
  bool decisive = true;
  /// Whether this target is a new tile, so that what is left of a longer one at its place is stale. For the
  /// accumulator, whether it starts a new sum.
  bool starts_tile = false;
  /// On the 950 a core can reach the local memory of another in its block. This is that core's place in the block.
  uint8_t host = kOwnCore;
  uint32_t owner = kNoBuffer;  ///< The region, or the buffer that the access is meant to lie in.
  uint32_t alignment = 1;
  uint64_t lane_bits = 8;
  Pattern rows{};
};

struct Instruction {
  static constexpr uint32_t kMaxSources = 3;

  Instruction(Pipe pipe, Operation operation, uint32_t site) : pipe(pipe), operation(operation), site(site) {}

  Access& AddSource() { return sources[source_count++]; }
  std::span<Access> Sources() { return {sources.data(), source_count}; }
  std::span<const Access> Sources() const { return {sources.data(), source_count}; }

  Pipe pipe;
  Operation operation;
  Manner manner = Manner::kDirect;
  uint32_t site;  ///< Names the call stack.
  uint32_t source_count = 0;
  std::array<Access, kMaxSources> sources;
  Access target;
  /// A copy into the UB pads its rows. `target.rows` includes the padding, which gets `stored`.
  int64_t left_padding = 0;
  Content stored{};  ///< Its source goes by the target's addresses.
  /// Of a multiplication: how many fractals of each of its first two sources go into one of the target. In all three
  /// the inner loop runs over `depth` or over the rows of the product, and the outer one over the other direction.
  int64_t depth = 0;
};

}  // namespace tilecheck::device

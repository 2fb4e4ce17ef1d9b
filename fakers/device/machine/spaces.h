// The memories that an instruction can use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tilecheck::device {

enum class Space : uint8_t {
  kNone,
  kGlobal,
  kAccumulator,
  kMessages,  ///< See messages.h.
  kUb,
  // The rest are the cube core's.
  kL1,
  kL0A,
  kL0B,
  kL0C,
  kBiasTable,
  kFixpipeBuffer,
};

constexpr size_t kCubeSpaceCount = 6;

/// Whether it lies inside a core.
constexpr bool IsLocal(Space space) { return space >= Space::kUb; }
constexpr bool IsOfCube(Space space) { return space >= Space::kL1; }
constexpr size_t CubeIndexOf(Space space) { return static_cast<size_t>(space) - static_cast<size_t>(Space::kL1); }
constexpr Space CubeSpaceAt(size_t index) { return static_cast<Space>(index + static_cast<size_t>(Space::kL1)); }

/// Of a local space, as it stands in a sentence.
constexpr const char* NameOf(Space space) {
  constexpr const char* kNames[kCubeSpaceCount] = {"L1", "L0A", "L0B", "L0C", "the bias table", "the fixpipe buffer"};
  return IsOfCube(space) ? kNames[CubeIndexOf(space)] : "the UB";
}

}  // namespace tilecheck::device

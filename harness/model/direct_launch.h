// What an operator that launches its kernels itself hands to the device in one call. docs/direct-launch.md explains it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/model/tensor.h"

namespace tilecheck {

/// An address in device memory, as the host's code sees it. It lies where no process has memory, so the host cannot
/// follow it, and its top bits tell it from a number wherever it is stored.
struct DevicePointer {
  static constexpr int kSlotBits = 44;
  static constexpr uint64_t kSlots = uint64_t{1} << 12;
  static constexpr uint64_t kTag = uint64_t{0x5d} << 56;
  /// A buffer starts in the middle of its slot, so that a pointer to just before it is still its own.
  static constexpr int64_t kStart = int64_t{1} << (kSlotBits - 1);

  uint64_t buffer = 0;
  int64_t offset = 0;

  uint64_t Word() const { return kTag + (buffer << kSlotBits) + static_cast<uint64_t>(kStart + offset); }

  static std::optional<DevicePointer> In(uint64_t word) {
    if (word - kTag >= kSlots << kSlotBits) return std::nullopt;
    return DevicePointer{(word - kTag) >> kSlotBits, static_cast<int64_t>(word % (uint64_t{1} << kSlotBits)) - kStart};
  }
};

/// Replaces each aligned word of `bytes` that is a DevicePointer by what `move` makes of it.
template <class Move>
void MoveDevicePointers(Bytes& bytes, const Move& move) {
  for (size_t i = 0; i < bytes.size() / sizeof(uint64_t); ++i) {
    const auto pointer = DevicePointer::In(std::get<uint64_t>(LoadElement(bytes, DataType::kUint64, i)));
    if (pointer) StoreElement(bytes, DataType::kUint64, i, uint64_t{move(*pointer)});
  }
}

/// One allocation, as it is when a launch starts.
struct DirectBuffer {
  enum class Origin : uint8_t {
    kUninitialised,
    kInput,  ///< A tensor of the case.
    kZeros,
    kOther,  ///< The host or an earlier launch has written it. Its contents are known only where `pieces` says.
  };

  std::string name{};
  Origin origin = Origin::kUninitialised;
  uint64_t bytes = 0;
  uint32_t element_bits = 8;
  uint64_t input = 0;                  ///< The flat index of the case's tensor.
  std::map<uint64_t, Bytes> pieces{};  ///< What the host has copied into it, by offset.
  bool may_be_changed = true;          ///< False for an input that the operator only reads.
  /// The caller gets all of it, and only this launch can have written it.
  bool is_result = false;

  TILECHECK_FIELDS(name, origin, bytes, element_bits, input, pieces, may_be_changed, is_result)
};

/// The host may not know the type of the kernel's parameter, so a number is given in both forms.
struct DirectArgument {
  uint64_t integer = 0;  ///< Or a DevicePointer.
  double real = 0;
  Bytes bytes{};  ///< Those of a struct.

  TILECHECK_FIELDS(integer, real, bytes)
};

struct DirectLaunch {
  std::string entry{};   ///< The kernel's name, with its namespaces and its template arguments.
  std::string source{};  ///< The file that is compiled for it.
  uint32_t block_dim = 0;
  uint32_t threads = 0;  ///< In each block of a launch in the style of SIMT; 0 for any other.
  std::vector<DirectArgument> arguments{};
  std::vector<DirectBuffer> buffers{};           ///< Each DevicePointer of this launch counts in this list.
  std::optional<uint64_t> workspace_argument{};  ///< The one that the kernel marks as the system's workspace.

  TILECHECK_FIELDS(entry, source, block_dim, threads, arguments, buffers, workspace_argument)
};

/// In the order in which they were made.
using DirectLaunches = std::vector<DirectLaunch>;

}  // namespace tilecheck

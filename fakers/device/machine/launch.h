// What the device model is asked to run, and what it answers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fakers/device/machine/spaces.h"
#include "harness/model/finding.h"
#include "harness/model/kernel_run.h"
#include "harness/model/tensor.h"

namespace tilecheck::device {

enum class RegionRole : uint8_t { kInput, kOutput, kWorkspace, kParameters };

/// One allocation in global memory. It takes no memory here unless it has contents.
struct Region {
  std::string name{};
  RegionRole role = RegionRole::kInput;
  uint64_t bytes = 0;
  uint32_t element_bits = 8;
  /// The first bytes, if they are known. An input without contents reads as zeros, and any other region as junk.
  std::optional<Bytes> contents{};
  bool must_be_written = false;
  /// Set if cores may write the same bytes, as in a buffer that every core reports the same shape to.
  bool shared = false;
  bool cleared = false;          ///< An output that the runtime fills before the kernel starts.
  bool in_place = false;         ///< An input that is an output too.
  bool sized_by_kernel = false;  ///< An output of which the kernel says how much it has used.
  uint64_t system_bytes = 0;     ///< How much of the start of a workspace is the system's.

  bool HasValues() const { return contents.has_value(); }

  TILECHECK_FIELDS(name, role, bytes, element_bits, contents, must_be_written, shared, cleared, in_place,
                   sized_by_kernel, system_bytes)
};

constexpr size_t kMaxArguments = 256;

/// The bytes from `begin` up to `end`. An access that starts before its region has a negative `begin`.
struct Span {
  int64_t begin = 0;
  int64_t end = 0;

  int64_t Size() const { return end - begin; }
  bool Meets(Span other) const { return Within(other).Size() > 0; }
  /// The part that lies in `other`. Its size is 0 or less if there is none.
  Span Within(Span other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
  bool operator==(const Span&) const = default;
};

/// The cores of one block. A block with both kinds is an AI core, and a launch of such blocks is a mixed one.
struct CoreMix {
  uint32_t cubes = 0;    ///< 0 or 1.
  uint32_t vectors = 1;  ///< From 0 to 2.

  uint32_t Size() const { return cubes + vectors; }
  bool IsMixed() const { return cubes != 0 && vectors != 0; }

  // The cores of a launch are numbered block by block, and a block's cube core comes first.
  uint32_t BlockOf(uint32_t core) const { return core / Size(); }
  uint32_t PlaceOf(uint32_t core) const { return core % Size(); }
  uint32_t FirstOfBlock(uint32_t core) const { return core - PlaceOf(core); }
  bool IsCube(uint32_t core) const { return PlaceOf(core) < cubes; }
  /// What GetBlockIdx gives on the core.
  uint32_t IndexInKind(uint32_t core) const {
    return IsCube(core) ? BlockOf(core) : BlockOf(core) * vectors + PlaceOf(core) - cubes;
  }

  bool operator==(const CoreMix&) const = default;
  TILECHECK_FIELDS(cubes, vectors)
};

struct Launch {
  /// The kernel, compiled for each kind of core that the launch has.
  std::string vector_library{};
  std::string cube_library{};
  std::vector<Region> regions{};
  std::vector<uint64_t> arguments{};  ///< Of the kernel's entry; see AddressOf.
  uint64_t workspace = 0;             ///< The start of the workspace's allocation.
  uint32_t block_dim = 0;
  CoreMix mix{};
  uint32_t chip_blocks = 0;  ///< How many such blocks the chip runs at a time.
  uint64_t ub_bytes = 0;
  std::vector<uint64_t> cube_bytes{};  ///< The size of each memory of a cube core, by CubeIndexOf.
  uint64_t npu_arch = 0;
  /// How much of the UB the plan keeps from being the cache of SIMT threads, or 0 if it does not say.
  uint64_t local_memory_bytes = 0;
  /// How many calls into the model the cores may make together. It bounds a run without making it depend on timing.
  uint64_t budget = 0;
  bool trace = false;  ///< Whether to return what a picture needs.

  /// Whether cube and vector cores pass tile after tile to each other through the region.
  bool HandsOver(uint32_t region) const {
    return mix.IsMixed() && regions[region].role == RegionRole::kWorkspace && !regions[region].shared;
  }
  uint32_t CoreCount() const { return block_dim * mix.Size(); }

  TILECHECK_FIELDS(vector_library, cube_library, regions, arguments, workspace, block_dim, mix, chip_blocks, ub_bytes,
                   cube_bytes, npu_arch, local_memory_bytes, budget, trace)
};

/// Return addresses in the kernel's library, as offsets from its start, innermost first.
using Stack = std::vector<uint64_t>;
/// Added to each offset of a stack in the cube cores' library.
constexpr uint64_t kInCubeLibrary = uint64_t{1} << 62;

struct Fault {
  static constexpr const char* kNullPointerRule = "null pointer";

  FindingKind kind = FindingKind::kKernelCrash;
  Severity severity = Severity::kError;
  std::string rule{};  ///< A few words that tell apart the faults of one kind, such as "write past y".
  std::string message{};
  Stack stack{};
  std::optional<uint32_t> region{};  ///< Set if the fault is in global memory.
  std::optional<Span> span{};        ///< In that region, or else in `memory`.
  Stack buffer_stack{};              ///< Where the UB buffer concerned was allocated, if there is one.
  Stack other_stack{};               ///< The second access, if the fault lies between two.
  Space memory = Space::kUb;

  TILECHECK_FIELDS(kind, severity, rule, message, stack, region, span, buffer_stack, other_stack, memory)
};

struct TracedAccess {
  uint32_t region = 0;
  uint32_t core = 0;
  bool is_write = false;
  Span span{};
};

struct TracedBuffer {
  Span span{};
  Stack stack{};  ///< Where it was allocated. Empty for bytes of a cube core's memory that were written.
  Space memory = Space::kUb;

  TILECHECK_FIELDS(span, stack, memory)
};

struct LaunchResult {
  KernelRun run{};
  std::vector<Fault> faults{};
  Stack reason_stack{};  ///< Where the run stopped being exact.
  uint64_t events = 0;   ///< How much of the budget was used.
  bool out_of_budget = false;
  bool is_not_covered = false;  ///< The kernel came to something that the model does not cover, which `run` names.
  bool ends_runner = false;     ///< The process that answers ends after this answer.
  std::vector<TracedAccess> accesses{};  ///< Only if a trace was asked for.
  std::vector<TracedBuffer> buffers{};   ///< For each memory, those of the core that used it most; only in a trace.

  TILECHECK_FIELDS(run, faults, reason_stack, events, out_of_budget, is_not_covered, ends_runner, accesses, buffers)
};

}  // namespace tilecheck::device

#include "tools/runners/kernel_check/direct_launch_layout.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "fakers/device/common/direct_entry.h"
#include "fakers/device/machine/addresses.h"
#include "harness/model/binary_codec.h"
#include "harness/model/names.h"
#include "tools/build/host/compiler_flags.h"

namespace tilecheck {
namespace {

// Zeros beyond this are data, which steers no kernel.
constexpr uint64_t kMaxZerosHeld = 1 << 20;
constexpr uint64_t kMaxCopiedContents = 64 << 20;

uint64_t AddressInModel(DevicePointer pointer, const DirectLaunch& direct) {
  // The last slot holds nothing, so a kernel that follows such a pointer is at fault.
  const uint64_t region = pointer.buffer < direct.buffers.size() ? pointer.buffer : device::kMaxRegions - 1;
  return device::AddressOf(region) + static_cast<uint64_t>(pointer.offset);
}

void AppendMoved(Bytes bytes, const DirectLaunch& direct, uint64_t offset, Bytes& into) {
  MoveDevicePointers(bytes, [&](DevicePointer pointer) { return AddressInModel(pointer, direct); });
  into.resize(std::max<uint64_t>(into.size(), offset + bytes.size()));
  std::ranges::copy(bytes, into.begin() + static_cast<ptrdiff_t>(offset));
}

std::optional<Bytes> ContentsOfBuffer(const DirectBuffer& buffer, const DirectLaunch& direct) {
  const bool is_zeros = buffer.origin == DirectBuffer::Origin::kZeros;
  if (is_zeros ? buffer.bytes > kMaxZerosHeld : buffer.pieces.empty()) return std::nullopt;
  Bytes contents(is_zeros ? buffer.bytes : 0);
  for (const auto& [offset, bytes] : buffer.pieces) {
    // A region knows only its first bytes, so what follows a gap is left unknown.
    if (offset > (contents.empty() ? kMaxCopiedContents : contents.size())) break;
    AppendMoved(bytes, direct, offset, contents);
  }
  return contents;
}

/// `of_case` are the regions that the case's tensors have in an ordinary launch.
device::Region RegionOfBuffer(const DirectBuffer& buffer, const DirectLaunch& direct,
                              const std::vector<device::Region>& of_case) {
  device::Region region{.name = buffer.name, .bytes = buffer.bytes, .element_bits = buffer.element_bits};
  const device::Region* tensor =
      buffer.origin == DirectBuffer::Origin::kInput ? FindNamed(of_case, buffer.name) : nullptr;
  if (tensor != nullptr) {
    region = *tensor;
  } else if (buffer.origin == DirectBuffer::Origin::kUninitialised) {
    region.role = buffer.is_result ? device::RegionRole::kOutput : device::RegionRole::kWorkspace;
    region.must_be_written = buffer.is_result;
  } else {
    region.contents = ContentsOfBuffer(buffer, direct);
    region.cleared = true;
  }
  return region;
}

/// A view gets the region of its whole storage, in which the host has already found its first element.
Case WithStoragesForViews(Case bound_case, const DirectLaunch& direct) {
  uint64_t index = 0;
  ForEachTensor(bound_case.inputs, [&](Tensor& tensor) {
    const auto buffer = std::ranges::find_if(direct.buffers, [&](const DirectBuffer& candidate) {
      return candidate.origin == DirectBuffer::Origin::kInput && candidate.input == index;
    });
    ++index;
    if (!tensor.view) return;
    const uint64_t elements = buffer != direct.buffers.end() ? buffer->bytes * 8 / buffer->element_bits : 0;
    tensor = {.shape = {static_cast<int64_t>(elements)}, .dtype = tensor.dtype, .format = tensor.format};
  });
  return bound_case;
}

/// Whether the launch is given more of an input than it is meant to read: a view's whole storage, or a tensor that the
/// call's other launches may share out among them.
bool IsOnlyPartlyForLaunch(const DirectBuffer& buffer, const Case& bound_case, const Plan& plan) {
  if (buffer.origin != DirectBuffer::Origin::kInput) return false;
  bool is_view = false;
  uint64_t index = 0;
  ForEachTensor(bound_case.inputs, [&](const Tensor& tensor) { is_view |= index++ == buffer.input && tensor.view; });
  return is_view || Decode<DirectLaunches>(plan.direct_launches).size() > 1;
}

void MarkSystemsPart(uint64_t workspace, const DirectLaunch& direct, device::Launch& launch) {
  const std::optional<DevicePointer> pointer = DevicePointer::In(workspace);
  if (!pointer || pointer->buffer >= direct.buffers.size() || pointer->offset != 0) return;
  device::Region& region = launch.regions[pointer->buffer];
  region.system_bytes = std::min(region.bytes, device::SystemWorkspaceBytes(launch.npu_arch));
}

/// With -DHAVE_WORKSPACE, the toolkit takes the last argument for the workspace, or the one before the tiling data.
std::optional<size_t> WorkspaceArgumentByFlags(const std::vector<std::string>& flags, size_t count) {
  const std::set<std::string> macros = NamedMacros(flags);
  const size_t from_end = macros.contains("HAVE_TILING") ? 2 : 1;
  return macros.contains("HAVE_WORKSPACE") && count >= from_end ? std::optional(count - from_end) : std::nullopt;
}

}  // namespace

device::Launch LayOutDirectLaunch(const KernelSource& source, const PlatformProfile& profile, const Case& bound_case,
                                  const Outcome& outcome, const DirectLaunch& direct) {
  if (direct.buffers.size() + 2 > device::kMaxRegions) throw KernelNotCovered("the launch has too many buffers");
  device::Launch launch = LaunchOf(source.signature, profile, WithStoragesForViews(bound_case, direct), outcome);
  const std::vector<device::Region> of_case = std::exchange(launch.regions, {});
  for (const DirectBuffer& buffer : direct.buffers) {
    launch.regions.push_back(RegionOfBuffer(buffer, direct, of_case));
    // The model does not expect all of a region to be read if the host has prepared it.
    launch.regions.back().cleared |= IsOnlyPartlyForLaunch(buffer, bound_case, outcome.plan);
  }
  launch.block_dim = direct.block_dim;
  launch.workspace = 0;
  const uint64_t address_of_slots = device::AddressOf(launch.regions.size());
  launch.arguments = {address_of_slots};

  const std::optional<size_t> generated_workspace =
      WorkspaceArgumentByFlags(FlagsOfDirectSource(source, direct.source), direct.arguments.size());
  Bytes contents(direct.arguments.size() * sizeof(device::DirectArgumentSlot));
  for (size_t i = 0; i < direct.arguments.size(); ++i) {
    const DirectArgument& argument = direct.arguments[i];
    device::DirectArgumentSlot slot{argument.integer, argument.real};
    if (const auto pointer = DevicePointer::In(argument.integer)) slot.integer = AddressInModel(*pointer, direct);
    if (i == direct.workspace_argument || i == generated_workspace) {
      launch.workspace = slot.integer;
      MarkSystemsPart(argument.integer, direct, launch);
    }
    // The code that the toolkit generates keeps the start of the workspace for the system.
    if (i == generated_workspace) slot.integer += device::SystemWorkspaceBytes(launch.npu_arch);
    if (!argument.bytes.empty()) {
      slot.integer = address_of_slots + contents.size();
      AppendMoved(argument.bytes, direct, contents.size(), contents);
    }
    std::memcpy(&contents[i * sizeof slot], &slot, sizeof slot);
  }
  launch.regions.push_back({.name = "the kernel's arguments",
                            .role = device::RegionRole::kParameters,
                            .bytes = contents.size(),
                            .contents = contents});
  return launch;
}

}  // namespace tilecheck

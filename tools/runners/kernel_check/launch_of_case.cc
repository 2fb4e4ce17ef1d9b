#include "tools/runners/kernel_check/launch_of_case.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "fakers/device/machine/addresses.h"
#include "harness/model/fill.h"
#include "harness/model/names.h"
#include "tools/build/kernel/kernel_source.h"

namespace tilecheck {
namespace {

using device::Region;
using device::RegionRole;

// A kernel may read a struct that is longer than what the host filled in. The runtime's buffer is longer too.
constexpr uint64_t kTilingBufferSlack = 64 << 10;
// A rank and eight dims for each output.
constexpr uint64_t kShapeBytesPerOutput = 9 * sizeof(uint64_t);
constexpr uint32_t kMaxBlockDim = 65535;
// No chip's comes near it, and the model holds a copy.
constexpr uint64_t kMaxUbBytes = 64 << 20;

// A kernel that reads more elements than this, one by one, would not end within its budget either.
constexpr int64_t kMaxFilledElements = int64_t{1} << 22;

std::optional<Bytes> ContentsOf(const std::string& name, Tensor tensor) {
  if (!tensor.fill || tensor.value || !WhyFillDoesNotFit(tensor).empty()) return tensor.value;
  if (ElementCount(tensor.shape) > kMaxFilledElements) {
    throw KernelNotCovered(fmt::format("{} has more than {} elements to fill in", name, kMaxFilledElements));
  }
  SpellOutFill(tensor);
  return tensor.value;
}

class Layout {
 public:
  Layout(device::Launch& launch, bool clears_outputs) : launch_(launch), clears_outputs_(clears_outputs) {}

  uint64_t Add(Region region) {
    if (launch_.regions.size() == device::kMaxRegions) throw KernelNotCovered("the case has too many tensors");
    if (region.bytes >= device::kSlotMiddle)
      throw KernelNotCovered(region.name + " is larger than any device's memory");
    launch_.regions.push_back(std::move(region));
    return device::AddressOf(launch_.regions.size() - 1);
  }

  /// The argument for a port: null if it is absent, a tensor's address, or that of a list's description.
  uint64_t AddPort(const PortSpec& spec, const Port& port, RegionRole role) {
    if (spec.presence != Presence::kDynamic) {
      return port.tensors.empty() ? 0 : AddTensor(spec.name, spec, port.tensors[0], role);
    }
    // The list is 64-bit words: the offset of its table of addresses; for each tensor a word with its rank and, in the
    // high half, its index (the count, for the first), and then its dims; and then that table.
    std::vector<uint64_t> words = {0};
    std::vector<uint64_t> addresses;
    for (const Tensor& tensor : port.tensors) {
      const uint64_t index = addresses.size();
      words.push_back(tensor.shape.size() | (index == 0 ? port.tensors.size() : index) << 32);
      words.insert(words.end(), tensor.shape.begin(), tensor.shape.end());
      // The runtime keeps one word for the dims of a scalar.
      if (tensor.shape.empty()) words.push_back(0xffffffff);
      addresses.push_back(AddTensor(fmt::format("{}[{}]", spec.name, index), spec, tensor, role));
    }
    words[0] = words.size() * sizeof(uint64_t);
    words.insert(words.end(), addresses.begin(), addresses.end());
    Bytes contents(words.size() * sizeof(uint64_t));
    std::memcpy(contents.data(), words.data(), contents.size());
    return Add({.name = "the list " + spec.name,
                .role = RegionRole::kParameters,
                .bytes = contents.size(),
                .contents = std::move(contents)});
  }

 private:
  uint64_t AddTensor(const std::string& name, const PortSpec& spec, const Tensor& tensor, RegionRole role) {
    if (tensor.is_null) return 0;
    if (tensor.view) throw KernelNotCovered(name + " is a view, and the size of its storage is not known");
    const std::optional<int64_t> bytes = ByteSize(tensor);
    if (!bytes) throw KernelNotCovered(fmt::format("the size of {} is not known; give its shape in the case", name));
    const bool is_output = role == RegionRole::kOutput;
    const bool cleared = is_output && spec.initialised && clears_outputs_;
    return Add({.name = name,
                .role = role,
                .bytes = static_cast<uint64_t>(*bytes),
                .element_bits = static_cast<uint32_t>(BitsOf(tensor.dtype)),
                .contents = is_output ? std::nullopt : ContentsOf(name, tensor),
                .must_be_written = is_output && !cleared && !spec.sized_by_kernel,
                .cleared = cleared,
                .sized_by_kernel = spec.sized_by_kernel});
  }

  device::Launch& launch_;
  bool clears_outputs_;
};

}  // namespace

device::Launch LaunchOf(const OpSignature& signature, const PlatformProfile& profile, const Case& bound_case,
                        const Outcome& outcome) {
  const Plan& plan = outcome.plan;
  if (plan.block_dim > kMaxBlockDim) throw KernelNotCovered("no runtime launches that many blocks");
  device::Launch launch{.block_dim = plan.block_dim,
                        .ub_bytes = profile.UbBytes(),
                        .npu_arch = profile.NpuArch(),
                        .local_memory_bytes = profile.NpuArch() == 3510 ? plan.local_memory_bytes : 0};
  if (launch.ub_bytes > kMaxUbBytes) throw KernelNotCovered("the profile's UB is too large to be modelled");

  // A generated aclnn call gives an output its InitValue only if tiling asks for that with SetNeedAtomic.
  Layout layout(launch, outcome.route != Route::kAclnn || plan.atomic);
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    launch.arguments.push_back(layout.AddPort(signature.inputs[i], bound_case.inputs.at(i), RegionRole::kInput));
  }
  for (size_t i = 0; i < signature.outputs.size(); ++i) {
    const PortSpec& spec = signature.outputs[i];
    const PortSpec* in_place = FindNamed(signature.inputs, spec.name);
    for (Region& region : launch.regions) region.in_place |= region.name == spec.name;
    launch.arguments.push_back(in_place != nullptr
                                   ? launch.arguments[static_cast<size_t>(in_place - signature.inputs.data())]
                                   : layout.AddPort(spec, outcome.outputs.at(i), RegionRole::kOutput));
  }
  if (const auto shapes = std::ranges::count_if(signature.outputs, &PortSpec::sized_by_kernel)) {
    launch.arguments.push_back(layout.Add({.name = "the outputs' shapes",
                                           .role = RegionRole::kWorkspace,
                                           .bytes = static_cast<uint64_t>(shapes) * kShapeBytesPerOutput,
                                           .shared = true}));
  }
  launch.workspace = layout.Add({.name = "the workspace",
                                 .role = RegionRole::kWorkspace,
                                 .bytes = plan.workspaces.empty() ? 0 : plan.workspaces[0],
                                 .system_bytes = device::SystemWorkspaceBytes(launch.npu_arch)});
  launch.arguments.push_back(launch.workspace + device::SystemWorkspaceBytes(launch.npu_arch));
  launch.arguments.push_back(layout.Add({.name = "the tiling data",
                                         .role = RegionRole::kParameters,
                                         .bytes = plan.data.size() + kTilingBufferSlack,
                                         .contents = plan.data}));
  if (launch.arguments.size() > device::kMaxArguments) throw KernelNotCovered("it has too many inputs and outputs");
  return launch;
}

}  // namespace tilecheck

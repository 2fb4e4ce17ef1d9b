#include "fakers/host/direct/launch_log.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "fakers/host/direct/kernel_launch.h"
#include "fakers/host/direct/kernel_name.h"
#include "fakers/host/field_names/struct_layouts.h"
#include "harness/files/text_file.h"
#include "harness/model/binary_codec.h"
#include "harness/model/names.h"

namespace tilecheck::direct {
namespace {

// A call that launches once for each row would otherwise make a plan without end.
constexpr size_t kMaxLaunches = 256;
// What is larger is a table and no tiling data. The kernel still gets it.
constexpr size_t kMaxFieldBytes = 16 << 10;

/// A stretch of the plan's data.
struct PlanPart {
  std::string name;
  DataType type;  ///< Undefined for a struct, or for bytes of no known type.
  Bytes bytes;
  const void* type_marker = nullptr;
};

struct CallLog {
  CallerKind caller = CallerKind::kFunction;
  DirectLaunches launches{};
  /// For each launch, what its buffers are. Holding them keeps their addresses from being used again in this call.
  std::vector<std::vector<std::shared_ptr<Allocation>>> allocations{};
  std::vector<PlanPart> parts{};
  bool is_finished = false;
};

CallLog& TheLog() {
  static CallLog log;
  return log;
}

template <class T>
Bytes BytesOf(T value) {
  Bytes bytes(sizeof value);
  std::memcpy(bytes.data(), &value, sizeof value);
  return bytes;
}

class LaunchRecorder {
 public:
  explicit LaunchRecorder(CallLog& log)
      : log_(log),
        prefix_(log.launches.empty() ? "" : fmt::format("launch_{}.", log.launches.size() + 1)),
        launch_(log.launches.emplace_back()),
        allocations_(log.allocations.emplace_back()) {}

  void Record(LaunchSettings settings, const char* kernel, const char* source) {
    launch_.entry = KernelNameOf(kernel);
    launch_.source = source;
    launch_.block_dim = static_cast<uint32_t>(std::min<uint64_t>(settings.blocks, UINT32_MAX));
    launch_.threads = static_cast<uint32_t>(std::min<uint64_t>(settings.threads, UINT32_MAX));
    if (!prefix_.empty()) AddPart({"block_dim", DataType::kUint32, BytesOf(launch_.block_dim)});
    if (launch_.threads != 0) AddPart({"threads", DataType::kUint32, BytesOf(launch_.threads)});
  }

  void AddArgument(const HostArgument& given, std::string name) {
    using enum HostArgument::Kind;
    if (name.starts_with('*')) {
      launch_.workspace_argument = launch_.arguments.size();
      name.erase(0, 1);
    }
    DirectArgument argument{given.integer, given.real};
    if (const std::optional<DevicePointer> pointer = DevicePointer::In(given.integer)) {
      argument.integer = Renumber(*pointer, name);
      if (pointer->offset != 0) AddPart({name + ".offset", DataType::kInt64, BytesOf(pointer->offset)});
    } else if (given.kind == kPointer) {
      // An address of the host's means nothing on the device, and is another in each run.
      if (given.integer != 0) argument.integer = kNoBuffer.Word();
    } else if (given.kind == kStruct) {
      const auto* start = static_cast<const uint8_t*>(given.object);
      argument.bytes = Renumbered(Bytes(start, start + given.size), name);
      AddPart({name, DataType::kUndefined, argument.bytes, given.type_marker});
    } else if (given.kind == kReal) {
      AddPart({name, DataType::kFloat32, BytesOf(static_cast<float>(given.real))});
    } else {
      AddPart({name, given.kind == kSigned ? DataType::kInt64 : DataType::kUint64, BytesOf(given.integer)});
    }
    launch_.arguments.push_back(std::move(argument));
  }

  void Finish() {
    for (const std::shared_ptr<Allocation>& allocation : allocations_) allocation->was_launched_on = true;
  }

 private:
  static constexpr DevicePointer kNoBuffer{DevicePointer::kSlots - 1};

  void AddPart(PlanPart part) {
    part.name.insert(0, prefix_);
    if (part.bytes.size() <= kMaxFieldBytes) log_.parts.push_back(std::move(part));
  }

  // Which slot an allocation has depends on the calls before, so a launch numbers its buffers by itself.
  uint64_t Renumber(DevicePointer pointer, const std::string& name) {
    const std::shared_ptr<Allocation> allocation = FindOnDevice(pointer.Word()).allocation;
    if (!allocation) return kNoBuffer.Word();
    pointer.buffer = static_cast<uint64_t>(std::ranges::find(allocations_, allocation) - allocations_.begin());
    if (pointer.buffer == allocations_.size()) AddBuffer(allocation, name);
    return pointer.Word();
  }

  Bytes Renumbered(Bytes bytes, const std::string& name) {
    MoveDevicePointers(bytes, [&](DevicePointer pointer) {
      return Renumber(pointer, fmt::format("{}[{}]", name, allocations_.size()));
    });
    return bytes;
  }

  void AddBuffer(const std::shared_ptr<Allocation>& allocation, const std::string& name) {
    const size_t index = allocations_.size();
    allocations_.push_back(allocation);
    launch_.buffers.push_back(allocation->facts);
    if (allocation->facts.name.empty()) launch_.buffers[index].name = name;
    if (allocation->was_launched_on && allocation->facts.may_be_changed && allocation->pieces.empty()) {
      launch_.buffers[index].origin = DirectBuffer::Origin::kOther;
    }
    // A table that outlives the call holds the tiling data of earlier calls too, which this plan must not depend on.
    const auto is_new = [](const auto& entry) { return entry.second.call == CallNumber(); };
    const bool has_new = std::ranges::any_of(allocation->pieces, is_new);
    for (const auto& entry : allocation->pieces) {
      if (has_new && !is_new(entry)) continue;
      const Allocation::Piece& piece = entry.second;
      const Bytes bytes = Renumbered(piece.bytes, name);
      launch_.buffers[index].pieces[entry.first] = bytes;
      if (piece.type_marker != nullptr || log_.caller == CallerKind::kFunction) {
        const bool is_first = launch_.buffers[index].pieces.size() == 1;
        AddPart({is_first ? name : fmt::format("{}.at_{}", name, entry.first), DataType::kUndefined, bytes,
                 piece.type_marker});
      }
    }
  }

  CallLog& log_;
  const std::string prefix_;
  DirectLaunch& launch_;
  std::vector<std::shared_ptr<Allocation>>& allocations_;
};

/// Offsets count from the start of the part.
std::vector<FieldLayout> FieldsOfPart(const PlanPart& part) {
  if (part.type != DataType::kUndefined) return {{part.name, part.type}};
  const std::vector<FieldLayout>* known =
      part.type_marker != nullptr ? FieldsOfMarker(part.type_marker) : FieldsOfSize(part.bytes.size());
  if (known == nullptr) {
    const bool has_words = part.bytes.size() % sizeof(int32_t) == 0;
    return {{part.name, has_words ? DataType::kInt32 : DataType::kUint8, 0,
             part.bytes.size() / (has_words ? sizeof(int32_t) : 1), true}};
  }
  std::vector<FieldLayout> fields = *known;
  std::erase_if(fields, [&](const FieldLayout& field) { return field.offset + field.ByteSize() > part.bytes.size(); });
  for (FieldLayout& field : fields) field.name = part.name + "." + field.name;
  return fields;
}

}  // namespace

bool Launcher::IsOnDevice(const void* address) {
  return DevicePointer::In(reinterpret_cast<uint64_t>(address)).has_value();
}

void RecordLaunch(LaunchSettings settings, const char* kernel, const char* source, const char* parameters,
                  std::initializer_list<HostArgument> arguments) {
  if (TheLog().launches.size() == kMaxLaunches) probe::Unsupported("more than 256 launches in one call");
  LaunchRecorder recorder(TheLog());
  recorder.Record(settings, kernel, source);
  const std::vector<std::string> names = Split(parameters, ' ');
  for (size_t i = 0; i < arguments.size(); ++i) {
    recorder.AddArgument(arguments.begin()[i], i < names.size() ? names[i] : fmt::format("argument_{}", i));
  }
  recorder.Finish();
}

void BeginLaunches(CallerKind caller) {
  TheLog() = {.caller = caller};
  ++CallNumber();
}

CallerKind CurrentCaller() { return TheLog().caller; }

void MarkAsResult(const Allocation& allocation) {
  CallLog& log = TheLog();
  std::vector<DirectBuffer*> uses;
  for (size_t launch = 0; launch < log.launches.size(); ++launch) {
    for (size_t i = 0; i < log.allocations[launch].size(); ++i) {
      if (log.allocations[launch][i].get() == &allocation) uses.push_back(&log.launches[launch].buffers[i]);
    }
  }
  // If the host has written to it since, the kernel need not have.
  if (uses.size() == 1 && allocation.facts.origin == DirectBuffer::Origin::kUninitialised) uses[0]->is_result = true;
}

bool FinishLaunches(gert::TilingContext& context) {
  CallLog& log = TheLog();
  if (log.launches.empty()) return false;
  std::vector<std::string> kernels;
  uint64_t workspace_bytes = 0;
  uint32_t block_dim = log.launches[0].block_dim;
  for (const DirectLaunch& launch : log.launches) {
    if (std::ranges::count(kernels, launch.entry) == 0) kernels.push_back(launch.entry);
    // The checks of a plan see one block dim, so it is one that no runtime takes if any launch has such a one.
    if (launch.block_dim == 0 || launch.block_dim > UINT16_MAX) block_dim = launch.block_dim;
    for (const DirectBuffer& buffer : launch.buffers) {
      if (buffer.origin == DirectBuffer::Origin::kUninitialised && !buffer.is_result) workspace_bytes += buffer.bytes;
    }
  }
  // A key tells which code runs, so here it is a hash of the kernels' names.
  constexpr size_t kKeyDigits = 6;
  context.SetTilingKey(
      std::stoull(ContentHash(fmt::format("{}", fmt::join(kernels, ";"))).substr(0, kKeyDigits), nullptr, 16));
  context.SetBlockDim(block_dim);
  context.GetWorkspaceSizes(1)[0] = workspace_bytes;
  log.is_finished = true;
  return true;
}

void TakeLaunches(Plan& plan, bool names_fields) {
  CallLog& log = TheLog();
  if (!std::exchange(log.is_finished, false)) return;
  plan.direct_launches = Encode(log.launches);
  if (plan.data_size != 0) return;
  for (const PlanPart& part : log.parts) {
    for (FieldLayout& field : names_fields ? FieldsOfPart(part) : std::vector<FieldLayout>{}) {
      field.offset += plan.data.size();
      plan.layout.push_back(std::move(field));
    }
    plan.data.insert(plan.data.end(), part.bytes.begin(), part.bytes.end());
  }
  plan.data_size = plan.data.size();
}

}  // namespace tilecheck::direct

#include "tools/app/session/operator_programs.h"

#include <fmt/format.h>

#include <cmath>

#include "harness/checks/kernel_text/kernel_scan.h"
#include "harness/checks/uninitialised.h"
#include "harness/contract/contract_text.h"
#include "harness/contract/declared.h"
#include "harness/model/binary_codec.h"
#include "harness/model/names.h"
#include "tools/build/host/source_tree.h"
#include "tools/build/kernel/kernel_builder.h"

namespace tilecheck {

BoundContract BindContract(const Contract& written, Worker& worker, const OpSignature& signature,
                           const PlatformProfile& profile) {
  const auto declared = Decode<Contract>(worker.RunJob(kDeclaredContractJob, ""));
  BoundContract contract(WithDeclaredShapes(written, declared), signature, profile);
  contract.RequireSatisfiable();
  return contract;
}

Limits WorkerLimits(const OperatorFiles& files) {
  constexpr double kSecondsInADay = 86400;
  constexpr uint64_t kLeastMemoryMib = 128;
  const RunSpec& spec = files.Spec();
  Limits limits{.show_output = spec.show_output, .libraries = files.HowToBuild().with};
  std::erase_if(limits.libraries,
                [&](const std::filesystem::path& tree) { return IsUnder(files.Folder().path, tree); });
  if (spec.timeout_seconds) {
    if (!(*spec.timeout_seconds > 0 && *spec.timeout_seconds <= kSecondsInADay))
      throw InputError("--timeout: expected more than 0 seconds and at most a day");
    limits.time_per_call = std::chrono::milliseconds(std::llround(std::ceil(*spec.timeout_seconds * 1000)));
  }
  limits.memory_mib = spec.memory_mib.value_or(limits.memory_mib);
  if (limits.memory_mib < kLeastMemoryMib) throw InputError("--memory: expected at least 128 MiB");
  return limits;
}

OperatorPrograms::OperatorPrograms(const OperatorFiles& files, Backend& backend)
    : files_(files), backend_(backend), limits_(WorkerLimits(files)) {}

BuiltOperator OperatorPrograms::Build(const PlatformProfile& profile, Flavour flavour) const {
  BuildRequest request{.folder = files_.Folder().path, .profile = profile, .flavour = flavour};
  if (flavour == Flavour::kSanitized) request.extra_sources = files_.PropertyFiles();
  const bool has_kernel =
      std::filesystem::exists(files_.Folder().path / "op_kernel") || !files_.Folder().direct.empty();
  if (flavour == Flavour::kSanitized && has_kernel && files_.WhyKernelIsLeftOut().empty())
    request.side_job = [with = files_.HowToBuild().with, &profile] { PrepareForKernels(with, profile.NpuArch()); };
  if (!files_.Spec().op_type.empty()) request.op_type = files_.Type();
  return backend_.Build(files_.HowToBuild(), request);
}

OpSignature OperatorPrograms::SignatureIn(Worker& worker, const std::string& type, const PlatformProfile& profile,
                                          const BuiltOperator& built) const {
  const OperatorFolder& folder = files_.Folder();
  std::vector<OpSignature> signatures = worker.Describe(profile.Family());
  std::vector<std::string> types;
  types.reserve(signatures.size());
  for (const OpSignature& signature : signatures) types.push_back(signature.type);
  const std::string* found = type.empty() && types.size() == 1 ? types.data() : FindType(types, type);
  if (found == nullptr && !type.empty() && FindType(folder.op_types, type) == nullptr)
    throw InputError(fmt::format("{}: {}", folder.path.string(), UnknownName("operator", type, types)));
  OpSignature* signature = found == nullptr ? nullptr : &signatures[static_cast<size_t>(found - types.data())];
  if (signature != nullptr && signature->has_tiling) return std::move(*signature);
  if (type.empty())
    throw NoTilingFunction(folder.path.string() + ": no tiling function is registered" + kRegistrationAdvice);
  throw NoTilingFunction(
      fmt::format("{}: the {} sources built for {} register no tiling function for {}; try another --profile",
                  folder.path.string(), built.tiling_sources.size(), profile.name, type));
}

KernelRunner& OperatorPrograms::KernelOf(const Instance& instance) {
  const std::string key =
      instance.built.program.string() + Encode(instance.signature) + Encode(instance.profile.NpuArch());
  if (const auto found = kernels_.find(key); found != kernels_.end()) return *found->second;
  const BuildSettings settings = files_.HowToBuild();
  KernelSource source{.folder = files_.Folder().path,
                      .root = files_.Folder().root,
                      .with = settings.with,
                      .flags = instance.built.FlagsOfKernel(instance.signature.type, settings.flags),
                      .signature = instance.signature,
                      .npu_arch = instance.profile.NpuArch(),
                      .trees_state = instance.built.state,
                      .direct = instance.built.direct_kernels};
  if (WhyKernelIsNotCovered(source).empty()) {
    source.tiling_classes = Decode<TilingClasses>(instance.worker->RunJob(kTilingClassesJob, ""));
  }
  return *kernels_.try_emplace(key, backend_.OpenKernel(std::move(source))).first->second;
}

Instance& OperatorPrograms::Open(const std::string& type, const PlatformProfile& profile, Flavour flavour) {
  const std::string key = Encode(flavour) + Encode(profile) + type;
  auto found = instances_.find(key);
  if (found == instances_.end()) {
    const BuildClock::Span building(builds_);
    BuiltOperator built = Build(profile, flavour);
    std::shared_ptr<Worker>& worker = workers_[built.program];
    if (!worker) {
      // The patterned build is of the same sources as the usual one, which has told its notes.
      for (const std::string& note : built.notes) {
        if (flavour != Flavour::kPatterned) backend_.Tell("note: " + note);
      }
      Limits limits = limits_;
      if (flavour == Flavour::kPatterned) limits.fresh_heap_byte = kUninitialisedByte;
      worker = backend_.Start(built, limits);
    }
    OpSignature signature = SignatureIn(*worker, type, profile, built);
    signature.calls = built.CallsOf(signature.type, files_.ChosenRoutes());
    worker->Select({.op_type = signature.type, .profile = profile});
    selected_.erase(worker.get());
    BoundContract contract = BindContract(files_.ContractFor(signature.type), *worker, signature, profile);
    // Only the plans of the patterned build are looked at, and not how they fit the kernel.
    const bool scans_kernel = !built.direct_kernels && flavour != Flavour::kPatterned;
    Target target{signature.type,
                  profile,
                  scans_kernel ? ScanKernel(files_.Folder().path, signature, profile) : KernelFacts{},
                  log_level,
                  limits_.time_per_call,
                  signature.calls,
                  contract.Counts() ? Encode(contract.Source()) : ""};
    found = instances_
                .emplace(key, Instance{profile, std::move(built), std::move(signature), worker, "", std::move(target),
                                       std::move(contract)})
                .first;
  }
  Select(found->second);
  return found->second;
}

Worker& OperatorPrograms::Select(Instance& instance, std::chrono::milliseconds time_per_call) {
  const std::pair<const Instance*, std::chrono::milliseconds> wanted(
      &instance, std::min(time_per_call, instance.target.time_per_call));
  auto& selected = selected_[instance.worker.get()];
  if (selected == wanted) return *instance.worker;
  Target target = instance.target;
  target.time_per_call = wanted.second;
  instance.why_keys_unknown = instance.worker->Select(target);
  selected = wanted;
  return *instance.worker;
}

}  // namespace tilecheck

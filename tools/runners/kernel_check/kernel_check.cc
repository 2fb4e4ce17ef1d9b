#include "tools/runners/kernel_check/kernel_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/model/binary_codec.h"
#include "harness/model/kernel_tally.h"
#include "tools/build/host/build_cache.h"
#include "tools/runners/kernel_check/direct_launch_layout.h"
#include "tools/runners/kernel_check/launch_of_case.h"

namespace tilecheck {
namespace {

Paths LibrariesOf(const KernelSource& source) {
  Paths libraries = source.with;
  std::erase_if(libraries, [&](const std::filesystem::path& tree) { return IsUnder(source.folder, tree); });
  // The code that is generated for a kernel lies there.
  libraries.push_back(CacheFolder());
  return libraries;
}

// "key 1 on 8 cores, with rows=64, tail=3".
std::string DescribePlan(const Plan& plan, device::CoreMix mix) {
  constexpr size_t kFieldsShown = 16;
  constexpr size_t kElementsShown = 4;
  std::vector<std::string> fields;
  for (const Field& field : DecodeFields(plan)) {
    if (fields.size() == kFieldsShown) {
      fields.emplace_back("...");
      break;
    }
    std::vector<std::string> values;
    for (size_t i = 0; i < std::min(field.values.size(), kElementsShown); ++i) {
      values.push_back(ToString(field.values[i], field.type));
    }
    if (field.values.size() > kElementsShown) values.emplace_back("...");
    const std::string joined = fmt::format("{}", fmt::join(values, " "));
    fields.push_back(field.name + "=" + (field.is_array ? "[" + joined + "]" : joined));
  }
  return fmt::format("key {} on {} {}{}{}{}", plan.tiling_key, plan.block_dim, mix.IsMixed() ? "AI core" : "core",
                     plan.block_dim == 1 ? "" : "s", fields.empty() ? "" : ", with ", fmt::join(fields, ", "));
}

void ChooseCores(const BuiltKernel& kernel, const PlatformProfile& profile, device::Launch& launch) {
  launch.vector_library = kernel.vector_library;
  launch.cube_library = kernel.cube_library;
  launch.mix = kernel.mix;
  uint64_t blocks = kernel.mix.cubes != 0 ? profile.CubeCores() : profile.VectorCores();
  if (kernel.mix.IsMixed() && profile.HasSplitCores())
    blocks = std::min(blocks, profile.VectorCores() / kernel.mix.vectors);
  launch.chip_blocks = static_cast<uint32_t>(blocks);
  for (const char* figure : {"l1_size", "l0_a_size", "l0_b_size", "l0_c_size", "bt_size", "fb0_size"}) {
    // The profile `compat` gives no size for the two small memories, so only the 16 bits of their addresses bound them.
    const uint64_t bytes = profile.Figure("AICoreSpec", figure);
    launch.cube_bytes.push_back(bytes != 0 ? bytes : UINT16_MAX + 1);
  }
}

// A kernel that loops without end should not take the whole budget of a small case.
uint64_t BudgetFor(const device::Launch& launch, uint64_t most) {
  constexpr uint64_t kEventsForAnyCase = 20'000'000;
  constexpr uint64_t kEventsPerByte = 16;
  uint64_t budget = kEventsForAnyCase;
  for (const device::Region& region : launch.regions) {
    if (region.role <= device::RegionRole::kOutput) budget += region.bytes * kEventsPerByte;
  }
  return std::min(budget, most);
}

std::string WhyNothingRuns(const Outcome& outcome) {
  if (!outcome.Accepted()) return "the case was not accepted";
  if (outcome.input_class == InputClass::kOutOfContract) return "the case is out of contract";
  if (outcome.plan.block_dim == 0) return "the plan launches no core";
  const bool lacks_key = std::ranges::count(outcome.findings, FindingKind::kKeyNotInKernel, &Finding::kind) != 0;
  return lacks_key ? "it lacks the plan's key" : "";
}

}  // namespace

KernelCheck::KernelCheck(std::shared_ptr<KernelBuilder> builder)
    : builder_(std::move(builder)), places_(LibrariesOf(builder_->Source())) {}

bool KernelCheck::IsBuiltFor(const Case& bound_case, const Outcome& outcome) const {
  return builder_->Find(VariantOf(builder_->Source().signature, bound_case, outcome)) != nullptr;
}

KernelTrace KernelCheck::Observe(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                                 const KernelOptions& options) {
  if (std::string reason = WhyNothingRuns(outcome); !reason.empty()) {
    outcome.kernel = KernelRun{.reason = std::move(reason), .nothing_to_run = true};
    return {};
  }
  if (outcome.plan.direct_launches.empty()) return ObserveLaunch(profile, bound_case, outcome, options, nullptr);
  // The outcome gets the worst of the runs, and the trace is that of the first with a fault.
  std::optional<KernelTrace> shown;
  std::optional<KernelRun> worst;
  for (const DirectLaunch& launch : Decode<DirectLaunches>(outcome.plan.direct_launches)) {
    KernelTrace trace = ObserveLaunch(profile, bound_case, outcome, options, &launch);
    if (!worst || (outcome.kernel && outcome.kernel->status > worst->status)) worst = outcome.kernel;
    if (!shown || (shown->faults.empty() && !trace.faults.empty())) shown = std::move(trace);
  }
  outcome.kernel = worst;
  return shown.value_or(KernelTrace{});
}

KernelTrace KernelCheck::ObserveLaunch(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                                       const KernelOptions& options, const DirectLaunch* direct) {
  const BuiltKernel& kernel = builder_->Build(
      direct != nullptr ? VariantOf(*direct) : VariantOf(builder_->Source().signature, bound_case, outcome));
  KernelTrace trace;
  try {
    if (!kernel.IsUsable()) {
      outcome.kernel = KernelRun{.status = kernel.not_covered ? KernelStatus::kSkipped : KernelStatus::kFailed,
                                 .reason = kernel.why_skipped,
                                 .whole_variant_unusable = true};
    } else {
      trace = Run(kernel, profile, bound_case, outcome, options, direct);
    }
  } catch (const KernelNotCovered& other_kind) {
    outcome.kernel = KernelRun{.status = KernelStatus::kSkipped, .reason = other_kind.what()};
  } catch (const KernelSkipped& failure) {
    outcome.kernel =
        KernelRun{.status = KernelStatus::kFailed, .reason = failure.what(), .whole_variant_unusable = true};
  }
  outcome.kernel->pair = KernelPairOf(bound_case, outcome);
  return trace;
}

KernelTrace KernelCheck::Run(const BuiltKernel& kernel, const PlatformProfile& profile, const Case& bound_case,
                             Outcome& outcome, const KernelOptions& options, const DirectLaunch* direct) {
  const OpSignature& signature = builder_->Source().signature;
  device::Launch launch = direct != nullptr
                              ? LayOutDirectLaunch(builder_->Source(), profile, bound_case, outcome, *direct)
                              : LaunchOf(signature, profile, bound_case, outcome);
  if (launch.arguments.size() != kernel.parameter_count) {
    throw KernelSkipped(
        fmt::format("its entry at {} has {} parameters, but the OpDef's inputs and outputs, the workspace and the "
                    "tiling data are {}",
                    kernel.entry_location, kernel.parameter_count, launch.arguments.size()));
  }
  ChooseCores(kernel, profile, launch);
  launch.budget = BudgetFor(launch, options.budget);
  launch.trace = options.trace;

  device::LaunchResult result = runner_.Run(launch);
  const std::string doubt_location = places_.Find(kernel, result.reason_stack).location;
  if (!doubt_location.empty()) result.run.reason = fmt::format("at {}, {}", doubt_location, result.run.reason);
  outcome.kernel = std::move(result.run);
  // The runner could not load the kernel, or died.
  if (!outcome.kernel->Started() && !result.is_not_covered) outcome.kernel->status = KernelStatus::kFailed;
  outcome.kernel->events = result.events;
  outcome.kernel->out_of_budget = result.out_of_budget;
  for (const device::Fault& fault : result.faults)
    outcome.findings.push_back(FindingOf(fault, launch, kernel, outcome));

  KernelTrace trace{
      .regions = std::move(launch.regions), .accesses = std::move(result.accesses), .faults = std::move(result.faults)};
  for (const device::TracedBuffer& buffer : result.buffers) {
    trace.buffers.push_back({BufferNameAt(places_.Find(kernel, buffer.stack).location), buffer.span, buffer.memory});
  }
  return trace;
}

Finding KernelCheck::FindingOf(const device::Fault& fault, const device::Launch& launch, const BuiltKernel& kernel,
                               const Outcome& outcome) {
  const KernelPlace place = places_.Find(kernel, fault.stack);
  Finding finding{.kind = fault.kind,
                  .severity = fault.severity,
                  .message = fault.message,
                  .subject = fault.rule,
                  .location = place.location.empty() ? kernel.entry_location : place.location,
                  .function = place.function,
                  .route = outcome.route,
                  .tensor = fault.region ? launch.regions[*fault.region].name : ""};
  if (fault.rule == device::Fault::kNullPointerRule) finding.circumstances.Add(Circumstance::kNullPointer);
  if (!fault.region && (fault.span || !fault.buffer_stack.empty()))
    finding.circumstances.Add(Circumstance::kInUnifiedBuffer);
  const std::string allocation = places_.Find(kernel, fault.buffer_stack).location;
  const std::string buffer = BufferNameAt(allocation);
  if (!buffer.empty()) finding.message += ". The buffer is " + buffer;
  if (!buffer.empty() && allocation != finding.location) {
    finding.message += ", from " + std::filesystem::path(allocation).filename().string();
  }
  const std::string other = places_.Find(kernel, fault.other_stack).location;
  // A step of a trail ends in a column.
  if (!other.empty()) finding.trail = {other + ":0"};
  finding.message += ". The plan is " + DescribePlan(outcome.plan, launch.mix);
  return finding;
}

}  // namespace tilecheck

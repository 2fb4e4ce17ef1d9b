#include "tools/runners/kernel_check/kernel_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "harness/contract/relations/relation.h"
#include "tools/build/host/build_cache.h"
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
std::string DescribePlan(const Plan& plan) {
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
  return fmt::format("key {} on {} core{}{}{}", plan.tiling_key, plan.block_dim, plan.block_dim == 1 ? "" : "s",
                     fields.empty() ? "" : ", with ", fmt::join(fields, ", "));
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

bool HasNoData(const Case& bound_case) {
  const Port* data = LeadingInput(bound_case);
  return data != nullptr &&
         std::ranges::all_of(data->tensors, [](const Tensor& tensor) { return ElementCount(tensor.shape) == 0; });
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

bool KernelCheck::Launches(const Outcome& outcome) { return WhyNothingRuns(outcome).empty(); }

KernelTrace KernelCheck::Judge(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                               const KernelOptions& options) {
  if (!Launches(outcome)) {
    outcome.kernel = KernelRun{.reason = WhyNothingRuns(outcome), .nothing_to_run = true};
    return {};
  }
  try {
    return Run(profile, bound_case, outcome, options);
  } catch (const KernelSkipped& skipped) {
    outcome.kernel = KernelRun{.reason = skipped.what()};
    return {};
  }
}

KernelTrace KernelCheck::Run(const PlatformProfile& profile, const Case& bound_case, Outcome& outcome,
                             const KernelOptions& options) {
  const OpSignature& signature = builder_->Source().signature;
  const BuiltKernel& kernel = builder_->Build(VariantOf(signature, bound_case, outcome));
  if (kernel.library.empty()) throw KernelSkipped(kernel.why_skipped);
  device::Launch launch = LaunchOf(signature, profile, bound_case, outcome);
  if (launch.arguments.size() != kernel.parameter_count) {
    throw KernelSkipped(
        fmt::format("its entry at {} has {} parameters, but the OpDef's inputs and outputs, the workspace and the "
                    "tiling data are {}",
                    kernel.entry_location, kernel.parameter_count, launch.arguments.size()));
  }
  launch.library = kernel.library;
  launch.budget = BudgetFor(launch, options.budget);
  launch.trace = options.trace;

  device::LaunchResult result = runner_.Run(launch);
  const std::string doubt_location = places_.Find(kernel.library, result.reason_stack).location;
  if (!doubt_location.empty()) result.run.reason = fmt::format("at {}, {}", doubt_location, result.run.reason);
  outcome.kernel = std::move(result.run);
  for (device::Fault& fault : result.faults) {
    const device::Region* region = fault.region ? &launch.regions[*fault.region] : nullptr;
    const bool may_be_doubted = options.doubt && fault.severity == Severity::kError &&
                                (region != nullptr || fault.rule == device::Fault::kNullPointerRule);
    if (const std::string doubt = may_be_doubted ? options.doubt(region) : ""; !doubt.empty()) {
      fault.severity = Severity::kWarning;
      fault.message += ". " + doubt;
    }
    if (fault.kind == FindingKind::kKernelCapacity && !bound_case.compile_info.empty()) {
      fault.severity = Severity::kWarning;
      fault.message += ". The case has a compile info of its own, which may describe another chip";
    }
    if (fault.kind == FindingKind::kKernelUnwritten && fault.severity == Severity::kError && HasNoData(bound_case)) {
      fault.severity = Severity::kWarning;
      fault.message += ". The data is empty, and callers often fill such an output themselves or refuse the call";
    }
    outcome.findings.push_back(FindingOf(fault, kernel, outcome));
  }

  KernelTrace trace{.regions = std::move(launch.regions),
                    .accesses = std::move(result.accesses),
                    .faults = std::move(result.faults),
                    .events = result.events,
                    .out_of_budget = result.out_of_budget};
  for (const device::TracedBuffer& buffer : result.buffers) {
    trace.buffers.push_back({BufferNameAt(places_.Find(kernel.library, buffer.stack).location), buffer.span});
  }
  return trace;
}

Finding KernelCheck::FindingOf(const device::Fault& fault, const BuiltKernel& kernel, const Outcome& outcome) {
  const KernelPlace place = places_.Find(kernel.library, fault.stack);
  Finding finding{.kind = fault.kind,
                  .severity = fault.severity,
                  .message = fault.message,
                  .subject = fault.rule,
                  .location = place.location.empty() ? kernel.entry_location : place.location,
                  .function = place.function,
                  .input_class = outcome.input_class,
                  .likelihood = outcome.likelihood};
  const std::string allocation = places_.Find(kernel.library, fault.buffer_stack).location;
  const std::string buffer = BufferNameAt(allocation);
  if (!buffer.empty()) finding.message += ". The buffer is " + buffer;
  if (!buffer.empty() && allocation != finding.location) {
    finding.message += ", from " + std::filesystem::path(allocation).filename().string();
  }
  finding.message += ". The plan is " + DescribePlan(outcome.plan);
  return finding;
}

}  // namespace tilecheck

// Running the cores, ending them, and the verdict on the launch.
#include "fakers/device/machine/machine.h"

#include <fmt/format.h>

#include <algorithm>

#include "fakers/device/machine/addresses.h"

namespace tilecheck::device {
namespace {

// After an unknown value has steered a core, it can only give warnings, and it may be waiting for a flag that never
// changes here. So it gets no more than its share of this many events.
constexpr uint64_t kEventsAfterDoubt = 4'000'000;

}  // namespace

Machine::Machine(const Launch& launch, const CallStacks& stacks)
    : launch_(launch),
      journal_(stacks),
      ub_(launch.ub_bytes, launch.library_ub, journal_),
      global_(launch.regions, journal_),
      sync_(journal_),
      traffic_(launch.block_dim) {}

LaunchResult Machine::Run(const std::function<void(uint32_t)>& kernel) {
  LaunchResult result;
  bool all_cores_known = true;
  for (uint32_t core = 0; core < launch_.block_dim; ++core) {
    // Half of the budget is shared evenly, so that the last cores run however much the first ones take.
    const uint64_t share = launch_.budget / 2 / launch_.block_dim;
    core_limit_ = std::max(launch_.budget - share * (launch_.block_dim - 1 - core), events_ + share);
    const Ending ending = RunCore(core, kernel);
    if (ending == Ending::kCube) {
      result.run.reason = "it uses the cube unit, and only vector kernels are modelled";
      return result;
    }
    result.out_of_budget |= ending == Ending::kOutOfBudget && journal_.CoreKnowledge() != Knowledge::kUnknown;
    const bool known = ending == Ending::kReturned && journal_.CoreKnowledge() == Knowledge::kReal;
    if (known) sync_.FinishCore();
    all_cores_known &= known;
    ub_.Clear();
  }
  Conclude(all_cores_known, result);
  return result;
}

Machine::Ending Machine::RunCore(uint32_t core, const std::function<void(uint32_t)>& kernel) {
  journal_.StartCore(core);
  sync_.StartCore();
  core_ = {};
  ending_ = Ending::kReturned;
  // A kernel is compiled without exceptions, and a signal handler may have to end it too.
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
  if (sigsetjmp(end_of_core_, 0) == 0) {
    in_kernel_ = true;
    kernel(core);
  }
  in_kernel_ = false;
  return ending_;
}

void Machine::Conclude(bool all_cores_known, LaunchResult& result) {
  sync_.CheckBarriers(launch_.block_dim, launch_.chip_cores);
  const std::string too_scattered = global_.CheckWrites(all_cores_known);
  result.run = {.status = KernelStatus::kInexact,
                .reason = journal_.Reason(),
                .ub_peak_bytes = ub_.PeakBytes(),
                .ub_bytes = launch_.ub_bytes,
                .cores = std::move(traffic_)};
  if (journal_.RunKnowledge() == Knowledge::kUnknown) {
    result.reason_stack = journal_.ReasonStack();
  } else if (result.out_of_budget) {
    result.run.reason = fmt::format("it was stopped after {} steps, so its outputs were not checked for gaps", events_);
  } else if (!too_scattered.empty()) {
    result.run.reason = "the writes to " + too_scattered + " are too scattered to be checked for gaps and overlaps";
  } else {
    result.run.status = KernelStatus::kRan;
    result.reason_stack = journal_.ReasonStack();
  }
  result.events = events_;
  if (launch_.trace) {
    result.accesses = global_.Trace();
    result.buffers = ub_.BuffersAtPeak();
  }
  result.faults = journal_.TakeFaults();
}

void Machine::Steer(Knowledge knowledge, const char* source) {
  if (knowledge <= journal_.CoreKnowledge()) return;
  journal_.Doubt(knowledge, [&] {
    if (knowledge == Knowledge::kUnknown) return fmt::format("its course depends on a value from {}", source);
    return fmt::format(
        "its course depends on the contents of {}, which were taken to be zeros, so its outputs were not checked for "
        "gaps and overlaps; give the input a `value`",
        source);
  });
  if (knowledge == Knowledge::kUnknown) {
    core_limit_ = std::min(core_limit_, events_ + kEventsAfterDoubt / launch_.block_dim);
  }
}

void Machine::Unmodelled(const char* what) {
  journal_.Doubt(Knowledge::kUnknown, [&] { return fmt::format("it uses {}, which is not modelled", what); });
}

void Machine::OverLimit(const char* what, uint64_t value, uint64_t most) {
  if (!journal_.Wants(FindingKind::kKernelAlignment, Severity::kError, what)) return;
  journal_.ReportHere({.kind = FindingKind::kKernelAlignment,
                       .rule = what,
                       .message = fmt::format("core {} gives {} as the {}, and the hardware takes at most {}",
                                              journal_.Core(), value, what, most)});
}

uint32_t Machine::RequireRegion(uint64_t address) {
  if (IsGlobal(address) && RegionOf(address) < global_.RegionCount()) return static_cast<uint32_t>(RegionOf(address));
  if (IsInUb(address)) {
    StopCrashed(Fault::kNullPointerRule,
                "follows a null pointer into global memory: an absent tensor, or one whose address was never set");
  }
  StopCrashed("wild pointer", "uses an address that is far outside every tensor");
}

void Machine::Stop(Ending ending) {
  ending_ = ending;
  siglongjmp(end_of_core_, 1);  // NOLINT(modernize-avoid-setjmp-longjmp): see RunCore.
}

void Machine::StopHung(Hang why) {
  const bool no_buffer = why == Hang::kNoFreeBuffer;
  journal_.ReportHere({.kind = FindingKind::kKernelDeadlock,
                       .rule = no_buffer ? "no free buffer" : "empty queue",
                       .message = fmt::format("core {} {}", journal_.Core(),
                                              no_buffer ? "asks a queue for a buffer when it has none that is free"
                                                        : "takes a tensor from a queue that is empty")});
  Stop(Ending::kFault);
}

void Machine::StopCrashed(const char* rule, const char* what) {
  // A zero that the model made up says nothing about the plan.
  if (journal_.CoreKnowledge() == Knowledge::kReal) {
    journal_.ReportHere(
        {.kind = FindingKind::kKernelCrash, .rule = rule, .message = fmt::format("core {} {}", journal_.Core(), what)});
  } else {
    journal_.Doubt(Knowledge::kUnknown, [&] {
      return fmt::format("it {} when inputs without contents are taken to be zeros; give them a `value`", what);
    });
  }
  Stop(Ending::kFault);
}

void Machine::StopAtCube() { Stop(Ending::kCube); }

void Machine::StopOutOfBudget() { Stop(Ending::kOutOfBudget); }

Author Machine::CurrentAuthor(uint32_t site) const {
  return {.core = journal_.Core(),
          .barriers = sync_.Arrivals(),
          .site = site,
          .atomic = core_.atomic,
          .certain = journal_.CoreKnowledge() == Knowledge::kReal};
}

void Machine::CountTraffic(uint64_t bytes, bool is_write) {
  CoreTraffic& traffic = traffic_[journal_.Core()];
  (is_write ? traffic.bytes_written : traffic.bytes_read) += bytes;
}

}  // namespace tilecheck::device

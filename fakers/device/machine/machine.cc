#include "fakers/device/machine/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "fakers/device/machine/coverage.h"

namespace tilecheck::device {
namespace {

// Following sources takes more steps for the same work.
constexpr uint64_t kBudgetsForSecondRun = 8;

void RunCores(Device& device, Program& program, Fibres& fibres, uint64_t budget) {
  const Launch& launch = device.launch;
  Journal& journal = device.journal;
  std::vector<std::unique_ptr<Core>> cores(launch.block_dim);
  uint32_t started = 0;
  const auto body = [&](uint32_t index) {
    program.Run(*cores[index], index);
    cores[index]->Return();
  };
  const auto before_turn = [&](uint32_t index) {
    if (cores[index]) {
      program.Resume(*cores[index], index);
    } else {
      cores[index] = std::make_unique<Core>(device);
      ++started;
    }
    // Half of the budget is shared evenly, so that the last cores run however much the first ones take.
    const uint64_t share = budget / 2 / launch.block_dim;
    journal.SwitchTo(index, std::max(budget - share * (launch.block_dim - started), journal.Steps()));
  };
  const auto after_turn = [&](uint32_t index, bool has_ended) {
    if (!has_ended) return program.Suspend(index);
    cores[index]->ReleaseBuffers();
    cores[index].reset();
  };
  const std::vector<uint32_t> stuck =
      fibres.Run(launch.block_dim, std::max(launch.chip_cores, 1U), {body, before_turn, after_turn});
  device.rendezvous.CheckStuck(stuck);
  for (const uint32_t index : stuck) {
    journal.SwitchTo(index, 0);
    cores[index]->ReleaseBuffers();
  }
}

// A core that strays also misses the bytes that it meant to write, and leaves junk there. One fault is enough.
void CheckResults(Device& device) {
  using enum FindingKind;
  Journal& journal = device.journal;
  device.contests.CompareWrites(device.footprints);
  if (!journal.IsComplete() || journal.HasError(kKernelBounds) || journal.HasError(kKernelCapacity)) return;
  CheckCoverage(device.launch, device.footprints, journal);
  if (!journal.HasError(kKernelAlignment) && !journal.HasError(kKernelOverlap)) device.contents.CheckOutputs();
}

LaunchResult ResultOf(Device& device) {
  Journal& journal = device.journal;
  LaunchResult result{.events = journal.Steps(), .out_of_budget = journal.AnyEnded(Ending::kOutOfBudget)};
  if (journal.AnyEnded(Ending::kCube)) {
    result.run.reason = "it uses the cube unit, and only vector kernels are modelled";
    return result;
  }
  if (result.out_of_budget) {
    journal.NoteUntested(
        fmt::format("it was stopped after {} steps, so its outputs were not checked", journal.Steps()));
  }
  result.run = {.status = journal.Untested().empty() ? KernelStatus::kRan : KernelStatus::kInexact,
                .reason = journal.Untested(),
                .ub_peak_bytes = static_cast<uint64_t>(device.ub_peak.bytes),
                .ub_bytes = device.launch.ub_bytes,
                .cores = device.footprints.Traffic()};
  result.reason_stack = journal.UntestedStack();
  result.faults = journal.TakeFaults();
  if (device.launch.trace) {
    result.accesses = device.footprints.Trace();
    for (const Buffer& buffer : device.ub_peak.buffers) {
      if (buffer.span.Size() != 0) result.buffers.push_back({buffer.span, journal.StackOf(buffer.site)});
    }
  }
  return result;
}

}  // namespace

LaunchResult RunOnDevice(const Launch& launch, Program& program, Fibres& fibres) {
  Sites sites(program);
  std::vector<Conflict> conflicts;
  for (uint64_t budget = launch.budget;;) {
    Device device(launch, conflicts, sites, fibres);
    RunCores(device, program, fibres, budget);
    std::vector<Conflict> found = CheckCoreOrder(launch, device.footprints, device.clocks, device.journal);
    if (found.empty() || !conflicts.empty()) {
      CheckResults(device);
      return ResultOf(device);
    }
    conflicts = std::move(found);
    if (!device.journal.AnyEnded(Ending::kOutOfBudget)) budget *= kBudgetsForSecondRun;
  }
}

}  // namespace tilecheck::device

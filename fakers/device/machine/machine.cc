#include "fakers/device/machine/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "fakers/device/machine/coverage.h"

namespace tilecheck::device {
namespace {

// Following sources takes more steps for the same work.
constexpr uint64_t kBudgetsForSecondRun = 8;

// For each memory of the cube cores, the written parts of the core that wrote the most.
class CubePeaks {
 public:
  void Add(const CubeOrigin& origin) {
    for (size_t index = 0; index < kCubeSpaceCount; ++index) {
      std::vector<Span> written = origin.Written(CubeSpaceAt(index));
      if (SizeOf(written) > SizeOf(written_[index])) written_[index] = std::move(written);
    }
  }

  void Show(const Launch& launch, LaunchResult& result) const {
    for (size_t index = 0; index < kCubeSpaceCount && launch.mix.cubes != 0; ++index) {
      result.run.cube_memories.push_back(
          {NameOf(CubeSpaceAt(index)), SizeOf(written_[index]), launch.cube_bytes[index]});
      if (!launch.trace) continue;
      for (const Span span : written_[index]) result.buffers.push_back({.span = span, .memory = CubeSpaceAt(index)});
    }
  }

 private:
  static uint64_t SizeOf(const std::vector<Span>& spans) {
    uint64_t bytes = 0;
    for (const Span span : spans) bytes += static_cast<uint64_t>(span.Size());
    return bytes;
  }

  std::array<std::vector<Span>, kCubeSpaceCount> written_;
};

// The cores of a block can reach each other's memories, so they are made together, and go when the last has ended.
CubePeaks RunCores(Device& device, Program& program, Fibres& fibres, uint64_t budget) {
  const Launch& launch = device.launch;
  const uint32_t block_size = launch.mix.Size();
  Journal& journal = device.journal;
  std::vector<std::unique_ptr<Core>> cores(launch.CoreCount());
  std::vector<uint32_t> ended(launch.block_dim);
  CubePeaks peaks;
  uint32_t started = 0;
  const auto body = [&](uint32_t index) {
    program.Run(*cores[index], index);
    cores[index]->Return();
  };
  const auto before_turn = [&](uint32_t index) {
    if (index < started) {
      program.Resume(*cores[index], index);
    } else if (started++ % block_size == 0) {
      for (uint32_t core = index; core < index + block_size; ++core) cores[core] = std::make_unique<Core>(device, core);
    }
    // Half of the budget is shared evenly, so that the last blocks run however much the first ones take.
    const uint64_t share = budget / 2 / launch.block_dim;
    const uint64_t blocks_left = launch.block_dim - 1 - launch.mix.BlockOf(started - 1);
    journal.SwitchTo(index, std::max(budget - share * blocks_left, journal.Steps()));
  };
  const auto close = [&](uint32_t index) {
    cores[index]->ReleaseBuffers();
    if (cores[index]->stream.cube) peaks.Add(cores[index]->stream.cube->origin);
  };
  const auto after_turn = [&](uint32_t index, bool has_ended) {
    if (!has_ended) return program.Suspend(index);
    close(index);
    if (++ended[launch.mix.BlockOf(index)] < block_size) return;
    for (uint32_t core = launch.mix.FirstOfBlock(index); core < launch.mix.FirstOfBlock(index) + block_size; ++core) {
      cores[core].reset();
      device.handovers.Forget(core);
    }
  };
  const std::vector<uint32_t> stuck =
      fibres.Run(launch.CoreCount(), std::max(launch.chip_blocks, 1U) * block_size,
                 {body, before_turn, after_turn, [&] { return device.rendezvous.ReleaseOne(); }});
  device.rendezvous.CheckStuck(stuck);
  for (const uint32_t index : stuck) {
    journal.SwitchTo(index, 0);
    close(index);
  }
  return peaks;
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

LaunchResult ResultOf(Device& device, const CubePeaks& cube_peaks) {
  Journal& journal = device.journal;
  LaunchResult result{.events = journal.Steps(), .out_of_budget = journal.AnyEnded(Ending::kOutOfBudget)};
  result.is_not_covered = journal.AnyEnded(Ending::kNotCovered);
  if (result.out_of_budget) {
    journal.NoteUntested(
        fmt::format("it was stopped after {} steps, so its outputs were not checked", journal.Steps()));
  }
  result.run = {.status = journal.Untested().empty() ? KernelStatus::kRan : KernelStatus::kInexact,
                .reason = journal.Untested(),
                .ub_peak_bytes = static_cast<uint64_t>(device.ub_peak.bytes),
                .ub_bytes = device.launch.ub_bytes,
                .cores = device.footprints.Traffic()};
  if (result.is_not_covered) result.run.status = KernelStatus::kSkipped;
  cube_peaks.Show(device.launch, result);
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

struct Attempt {
  LaunchResult result{};
  uint32_t division_site = 0;  // Of the first division by zero at which a core stopped, or 0.
  uint64_t digest = 0;         // Of what the cores did in the first run.
};

// Runs the launch, and once more if two cores met.
Attempt RunAndJudge(const Launch& launch, const DivisionTrial& trial, uint64_t budget, Program& program, Sites& sites,
                    Fibres& fibres) {
  Attempt attempt;
  std::vector<Conflict> conflicts;
  for (;;) {
    Device device(launch, conflicts, trial, sites, fibres);
    const CubePeaks cube_peaks = RunCores(device, program, fibres, budget);
    if (conflicts.empty())
      attempt = {.division_site = device.divisions.StoppingSite(), .digest = device.divisions.Digest()};
    std::vector<Conflict> found = device.handovers.TakeConflicts();
    CheckCoreOrder(launch, device.footprints, device.clocks, device.journal, found);
    if (found.empty() || !conflicts.empty()) {
      CheckResults(device);
      attempt.result = ResultOf(device, cube_peaks);
      return attempt;
    }
    conflicts = std::move(found);
    if (!device.journal.AnyEnded(Ending::kOutOfBudget)) budget *= kBudgetsForSecondRun;
  }
}

}  // namespace

LaunchResult RunOnDevice(const Launch& launch, Program& program, Fibres& fibres) {
  // A Matmul object without a plan divides by zero in a handful of places.
  constexpr size_t kMostHarmlessDivisions = 32;
  Sites sites(program);
  DivisionTrial trial;
  Attempt attempt = RunAndJudge(launch, trial, launch.budget, program, sites, fibres);
  while (attempt.division_site != 0 && trial.passed_sites.size() < kMostHarmlessDivisions) {
    trial.passed_sites.push_back(attempt.division_site);
    Attempt past = RunAndJudge(launch, trial, launch.budget, program, sites, fibres);
    // With twice the steps, each core's share is as much as all cores took.
    const uint64_t budget = past.result.out_of_budget ? launch.budget : 2 * launch.block_dim * (past.result.events + 1);
    const DivisionTrial other{trial.passed_sites, DivisionTrial::kOtherQuotient};
    if (RunAndJudge(launch, other, std::min(budget, launch.budget), program, sites, fibres).digest != past.digest) {
      trial.passed_sites.pop_back();
      break;
    }
    attempt = std::move(past);
  }
  if (!trial.passed_sites.empty() && attempt.division_site == 0) {
    attempt.result.faults.push_back(
        {.severity = Severity::kWarning,
         .rule = "division by zero",
         .message = "a core divides by zero, but nothing that it does depends on the result",
         .stack = sites.StackOf(trial.passed_sites[0])});
  }
  return std::move(attempt.result);
}

}  // namespace tilecheck::device

#include "fakers/device/machine/stream.h"

#include <fmt/format.h>

#include "fakers/device/machine/addresses.h"

namespace tilecheck::device {

Device::Device(const Launch& launch, const std::vector<Conflict>& conflicts, Sites& sites, Fibres& fibres)
    : launch(launch),
      journal(launch, sites, fibres),
      clocks(launch.block_dim),
      rendezvous(launch, journal, fibres, clocks),
      footprints(launch, journal),
      contests(launch, conflicts, journal),
      contents(launch, footprints, contests, journal) {}

Stream::Stream(Device& device)
    : device(device),
      journal(device.journal),
      bounds(device.launch, journal, buffers, device.ub_peak),
      order(journal, buffers),
      origin(device.launch, device.contents, device.contests, journal) {}

void Stream::Issue(Instruction& instruction) {
  CheckProgress(instruction);
  // The listeners walk the rows in the UB, and a wrong plan can ask for any number of them.
  constexpr int64_t kRowsPerStep = 4;
  const auto charge_rows = [&](const Access& access) {
    if (access.space != Space::kUb || access.rows.Depth() == 0) return;
    const int64_t rows =
        std::min<int64_t>(access.rows.AsSet().RowCount(), static_cast<int64_t>(device.launch.ub_bytes));
    journal.Charge(static_cast<uint64_t>(rows / kRowsPerStep));
  };
  for (const Access& source : instruction.Sources()) charge_rows(source);
  charge_rows(instruction.target);

  bounds.Hear(instruction);
  const std::vector<RacedRead>& raced = order.Hear(instruction, origin.ChangesNothing(instruction));
  origin.Hear(instruction, {Now(), instruction.site, instruction.manner}, raced);
  device.footprints.Hear(instruction, Now());
}

void Stream::IssueEmpty(uint32_t site) { CheckProgress(Instruction(Pipe::kScalar, Operation::kLoad, site)); }

void Stream::CheckProgress(const Instruction& instruction) {
  if (!progress_.Hear(instruction)) return;
  StopAtFault(FindingKind::kKernelHang, "no progress",
              "repeats the same instructions on the same bytes and comes to no new ones, as in a loop whose step is 0",
              instruction.site);
}

void Stream::SetLocal(Access& access, uint64_t address, uint64_t row_bytes, uint32_t buffer, uint32_t alignment) const {
  access.space = Space::kUb;
  access.owner = buffers.Meant(buffer, address);
  access.alignment = alignment;
  access.rows = Pattern(std::clamp(static_cast<int64_t>(address), -kFarthestReach, kFarthestReach), row_bytes);
}

void Stream::SetGlobal(Access& access, uint64_t address, uint64_t row_bytes) {
  if (IsInUb(address)) {
    Crash(Fault::kNullPointerRule,
          "follows a null pointer into global memory: an absent tensor, or one whose address was never set");
  }
  if (!IsGlobal(address) || RegionOf(address) >= device.launch.regions.size()) {
    Crash("wild pointer", "uses an address that is far outside every tensor");
  }
  access.space = Space::kGlobal;
  access.owner = static_cast<uint32_t>(RegionOf(address));
  access.rows = Pattern(OffsetOf(address), row_bytes);
}

void Stream::OverLimit(const char* what, uint64_t value, uint64_t most) {
  if (!journal.Wants(FindingKind::kKernelAlignment, what)) return;
  journal.Report({.kind = FindingKind::kKernelAlignment,
                  .rule = what,
                  .message = fmt::format("core {} gives {} as the {}, and the hardware takes from 0 to {}",
                                         journal.Core(), static_cast<int64_t>(value), what, most),
                  .stack = journal.StackOf(journal.Site())});
}

void Stream::Crash(const char* rule, const char* what) {
  StopAtFault(FindingKind::kKernelCrash, rule, what, journal.Site());
}

void Stream::StopAtFault(FindingKind kind, const char* rule, const char* what, uint32_t site) {
  // A zero that the model made up says nothing about the plan.
  if (!journal.IsCertain(journal.Core())) journal.Stop(Ending::kLost);
  journal.Report({.kind = kind,
                  .rule = rule,
                  .message = fmt::format("core {} {}", journal.Core(), what),
                  .stack = journal.StackOf(site)});
  journal.Stop(Ending::kFault);
}

}  // namespace tilecheck::device

#include "fakers/device/machine/stream.h"

#include <fmt/format.h>

#include "fakers/device/machine/addresses.h"

namespace tilecheck::device {

Device::Device(const Launch& launch, const std::vector<Conflict>& conflicts, const DivisionTrial& trial, Sites& sites,
               Fibres& fibres)
    : launch(launch),
      journal(launch, sites, fibres),
      clocks(launch),
      rendezvous(launch, journal, fibres, clocks),
      footprints(launch, journal),
      contests(launch, conflicts, journal),
      contents(launch, footprints, clocks, contests, journal),
      divisions(trial),
      handovers(launch, clocks, journal),
      messages(launch.mix.IsMixed() ? std::make_unique<Messages>(launch, journal, clocks, rendezvous) : nullptr),
      streams(launch.CoreCount()) {}

Stream::Stream(Device& device, uint32_t core)
    : device(device),
      journal(device.journal),
      bounds(device.launch, journal, buffers, device.ub_peak),
      order(journal, buffers, device.launch.mix.IsCube(core)),
      origin(device.launch, device.contents, device.messages.get(), device.contests, journal) {
  device.streams[core] = this;
  if (!device.launch.mix.IsCube(core)) return;
  cube = std::make_unique<CubeListeners>(
      CubeListeners{{device.launch, journal}, {device.contents, device.messages.get(), device.contests, journal}});
}

// The listeners walk the rows in a local memory, and a wrong plan can ask for any number of them.
void Stream::ChargeForRows(const Instruction& instruction) {
  constexpr int64_t kRowsPerStep = 4;
  const auto charge = [&](const Access& access) {
    if (!IsLocal(access.space) || access.rows.Depth() == 0) return;
    const int64_t rows =
        std::min<int64_t>(access.rows.AsSet().RowCount(), static_cast<int64_t>(device.launch.ub_bytes));
    journal.Charge(static_cast<uint64_t>(rows / kRowsPerStep));
  };
  for (const Access& source : instruction.Sources()) charge(source);
  charge(instruction.target);
}

void Stream::FindMessages(Instruction& instruction) {
  const auto find = [&](Access& access) {
    if (access.space == Space::kGlobal &&
        access.rows.Hull().end <= static_cast<int64_t>(device.launch.regions[access.owner].system_bytes)) {
      access.space = Space::kMessages;
    }
  };
  for (Access& source : instruction.Sources()) find(source);
  find(instruction.target);
  const bool reads_message =
      instruction.operation == Operation::kLoad && instruction.sources[0].space == Space::kMessages;
  if (!reads_message) device.messages->NoteWork();
}

Author Stream::AuthorOf(const Instruction& instruction) const {
  return {Now(), instruction.site, instruction.manner, journal.IsCertain(journal.Core())};
}

void Stream::Issue(Instruction& instruction) {
  CheckProgress(instruction);
  // A cube core has no UB, and the device's compiler drops whatever would use one.
  if (cube && (instruction.target.space == Space::kUb ||
               std::ranges::count(instruction.Sources(), Space::kUb, &Access::space) != 0)) {
    instruction.target.space = instruction.sources[0].space = Space::kNone;
    return;
  }
  ChargeForRows(instruction);
  bounds.Hear(instruction);
  if (device.messages) {
    FindMessages(instruction);
    device.handovers.Hear(instruction, AuthorOf(instruction));
  }
  const std::vector<RacedRead>& raced = order.Hear(instruction, origin.ChangesNothing(instruction));
  origin.Hear(instruction, {Now(), instruction.site, instruction.manner}, raced);
  if (const auto spoiled = bounds.FindSpoiledResults(instruction))
    origin.Assign(spoiled->span, Content::OfJunk(Junk::kRaced, spoiled->suspicion));
  device.footprints.Hear(instruction, Now());
}

Stream& Stream::HostOf(const Access& access) {
  if (access.host == Access::kOwnCore) return *this;
  return *device.streams[device.launch.mix.FirstOfBlock(journal.Core()) + access.host];
}

void Stream::IssueOnCube(Instruction& instruction) {
  CheckProgress(instruction);
  ChargeForRows(instruction);
  Stream* with_ub = this;
  const auto check = [&](Access& access, bool is_write) {
    Stream& host = HostOf(access);
    if (IsOfCube(access.space)) return host.cube->bounds.Check(access, is_write, instruction.site);
    if (access.space == Space::kUb) {
      with_ub = &host;
      access.owner = host.buffers.At(access.rows.Hull().begin);
    }
    host.bounds.Check(access, is_write, instruction.site);
  };
  for (Access& source : instruction.Sources()) check(source, false);
  check(instruction.target, true);
  if (device.messages) {
    FindMessages(instruction);
    device.handovers.Hear(instruction, AuthorOf(instruction));
  }
  const std::vector<RacedRead>& raced = order.Hear(instruction, false);
  device.streams[device.launch.mix.FirstOfBlock(journal.Core())]->cube->origin.Hear(
      instruction, {AuthorOf(instruction), raced, with_ub->origin});
  device.footprints.Hear(instruction, Now());
}

void Stream::IssueEmpty(uint32_t site) { CheckProgress(Instruction(Pipe::kScalar, Operation::kLoad, site)); }

void Stream::CheckProgress(const Instruction& instruction) {
  device.divisions.Hear(instruction);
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

void Stream::SetShared(Access& access, uint64_t address, uint64_t bytes) {
  const auto offset = static_cast<int64_t>(address - kSharedBufferTag);
  if (!device.messages)
    journal.Lose("it uses {}, which is not modelled", "the shared buffer in a launch that is not mixed");
  if (offset + static_cast<int64_t>(bytes) > Messages::kSharedBufferBytes) {
    StopAtFault(FindingKind::kKernelBounds, "outside the shared buffer",
                "goes past the 3 KiB of the buffer that the cores of its block share", journal.Site());
  }
  access.space = Space::kMessages;
  access.rows =
      Pattern(device.messages->StartOfSharedBuffer(device.launch.mix.BlockOf(journal.Core())) + offset, bytes);
}

void Stream::OverLimit(const char* what, uint64_t value, uint64_t most) {
  if (!journal.Wants(FindingKind::kKernelAlignment, what)) return;
  journal.Report({.kind = FindingKind::kKernelAlignment,
                  .rule = what,
                  .message = fmt::format("{} gives {} as the {}, and the hardware takes from 0 to {}",
                                         journal.CoreName(), static_cast<int64_t>(value), what, most),
                  .stack = journal.StackOf(journal.Site())});
}

void Stream::Crash(const char* rule, const char* what) {
  StopAtFault(FindingKind::kKernelCrash, rule, what, journal.Site());
}

void Stream::StopAtFault(FindingKind kind, const char* rule, const char* what, uint32_t site) {
  if (kind == FindingKind::kKernelHang && device.contents.HasReadWrittenValues())
    journal.Lose("it {}, which is not modelled", "may be polling the workspace for a value from another core");
  // A zero that the model made up says nothing about the plan.
  if (!journal.IsCertain(journal.Core())) journal.Stop(Ending::kLost);
  journal.Report({.kind = kind,
                  .rule = rule,
                  .message = fmt::format("{} {}", journal.CoreName(), what),
                  .stack = journal.StackOf(site)});
  journal.Stop(Ending::kFault);
}

}  // namespace tilecheck::device

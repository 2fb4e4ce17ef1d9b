#include "fakers/device/machine/core.h"

#include <fmt/format.h>

#include <algorithm>

namespace tilecheck::device {

uint32_t Core::Allocate(uint64_t address, uint64_t bytes, bool is_scratch) {
  if (stream.cube) return kNoBuffer;
  const Span span{static_cast<int64_t>(address), static_cast<int64_t>(address + bytes)};
  return stream.buffers.Add({span, stream.journal.Site(), is_scratch});
}

void Core::ReleaseBuffers() {
  stream.bounds.CloseBuffers();
  stream.buffers.Clear();
  if (stream.cube) stream.cube->bounds.ReleaseBuffers();
}

void Core::Enqueue(const void* handle) {
  // A kernel may enter a buffer only for the sake of its event, and never take it out.
  constexpr ptrdiff_t kMostEntries = 64;
  if (std::ranges::count(enqueued_, handle) < kMostEntries) enqueued_.push_back(handle);
}

// A tensor that enters a full queue takes the place of an earlier one, and so comes out twice.
void Core::Dequeue(const void* handle) {
  const auto entry = std::ranges::find(enqueued_, handle);
  if (entry == enqueued_.end()) {
    stream.StopAtFault(
        FindingKind::kKernelAlignment, "depth of a queue",
        "has put more tensors into a queue than its depth, so it gets one of them twice and another never",
        stream.journal.Site());
  }
  enqueued_.erase(entry);
}

// A device does not wait there. Kernels that only want another look at a tile get away with it, and any harm shows as
// junk, a race or an input that is not read.
void Core::DequeueAgain() {
  constexpr const char* kRule = "empty queue";
  Journal& journal = stream.journal;
  if (!journal.Wants(FindingKind::kKernelDeadlock, kRule, Severity::kWarning)) return;
  journal.Report(
      {.kind = FindingKind::kKernelDeadlock,
       .severity = Severity::kWarning,
       .rule = kRule,
       .message = journal.CoreName() + " takes a tensor from a queue that is empty, and gets an earlier one again",
       .stack = journal.StackOf(journal.Site())});
}

// The model already takes the instructions of one pipe in order, so a barrier matters only if it holds up the others.
void Core::PipeBarrier(Pipe pipe) {
  if (pipe == Pipe::kAll) return stream.order.WaitForAllPipes();
  const bool copies_bytes = pipe == Pipe::kMte2 || pipe == Pipe::kMte3;
  if (copies_bytes && ChipOf(stream.device.launch.npu_arch).copy_barriers_stop_the_core) stream.order.WaitForPipe(pipe);
}

void Core::SetFlag(FlagScope scope, uint32_t flag) {
  if (scope == FlagScope::kVectorCoresOfOneAiCore && stream.device.launch.mix.cubes == 0) {
    stream.journal.Lose("it uses {}, which is not modelled",
                        "a flag between the two vector cores of an AI core in a launch without cube cores");
  }
  if (stream.device.messages) stream.device.messages->NoteWork();
  stream.device.rendezvous.SetFlag(scope, flag);
}

// The other core may have waited for any of this core's pipes, so all of them count as done.
void Core::WaitFlag(FlagScope scope, uint32_t flag, Pipe pipe) {
  if (stream.device.messages) stream.device.messages->NoteWork();
  stream.device.rendezvous.WaitFlag(scope, flag, pipe);
  stream.order.WaitForAllPipes();
}

uint64_t Core::CheckFlagBlock(uint64_t flags, uint64_t block) {
  Instruction instruction(Pipe::kMte3, Operation::kStore, stream.journal.Site());
  stream.SetGlobal(instruction.target, flags + block * kBlockBytes, kBlockBytes);
  stream.bounds.Hear(instruction);
  stream.order.WaitForAllPipes();
  return flags + block * kBlockBytes;
}

void Core::SoftBarrier(uint64_t flags, uint32_t cores) {
  if (stream.cube) return;
  const uint32_t party = cores != 0 ? cores : VectorCoreCount();
  CheckFlagBlock(flags, std::max(party - 1, stream.device.launch.mix.IndexInKind(stream.journal.Core())));
  stream.device.rendezvous.SoftBarrier(party);
}

void Core::Post(uint64_t flags, uint32_t core, uint32_t event) {
  if (stream.cube) return;
  stream.device.rendezvous.Post(CheckFlagBlock(flags, uint64_t{event} * VectorCoreCount() + core));
}

void Core::AwaitPost(uint64_t flags, uint32_t core, uint32_t event) {
  if (stream.cube) return;
  stream.device.rendezvous.AwaitPost(CheckFlagBlock(flags, uint64_t{event} * VectorCoreCount() + core));
}

void Core::StopHung(Hang why) {
  const bool no_buffer = why == Hang::kNoFreeBuffer;
  stream.StopAtFault(FindingKind::kKernelDeadlock, no_buffer ? "no free buffer" : "empty queue",
                     no_buffer ? "asks a queue for a buffer when it has none that is free"
                               : "takes a tensor from a queue that has never had one",
                     stream.journal.Site());
}

void Core::NotOnThisChip(const char* call) {
  Journal& journal = stream.journal;
  journal.Report({.kind = FindingKind::kKernelAlignment,
                  .rule = call,
                  .message = fmt::format("{} calls {}, which this chip does not have", journal.CoreName(), call),
                  .stack = journal.StackOf(journal.Site())});
  journal.Stop(Ending::kFault);
}

void Core::Return() {
  registers.Flush();
  stream.order.CheckWaitsAreOver();
  stream.journal.NoteReturn();
}

}  // namespace tilecheck::device

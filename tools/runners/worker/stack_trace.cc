#include "tools/runners/worker/stack_trace.h"

#include <execinfo.h>
#include <link.h>

#include <algorithm>

namespace tilecheck {
namespace {

struct ProgramCode {
  uintptr_t load_bias = 0;
  uintptr_t end = 0;
};

ProgramCode FindProgramCode() {
  ProgramCode code;
  dl_iterate_phdr(
      [](dl_phdr_info* program, size_t /*size*/, void* out) {
        auto& found = *static_cast<ProgramCode*>(out);
        found.load_bias = program->dlpi_addr;
        for (int i = 0; i < program->dlpi_phnum; ++i) {
          found.end = std::max<uintptr_t>(found.end, program->dlpi_phdr[i].p_vaddr + program->dlpi_phdr[i].p_memsz);
        }
        return 1;  // The program comes first.
      },
      &code);
  return code;
}

bool IsInProgram(const void* address) {
  static const ProgramCode kCode = FindProgramCode();
  return reinterpret_cast<uintptr_t>(address) - kCode.load_bias < kCode.end;
}

}  // namespace

void StackTrace::FollowFramePointers(Caller caller) {
  // A frame starts with its caller's frame and the address to return to, on x86-64 and on aarch64. The operator may
  // have written over them, so each must lie a little further up the stack than the last.
  constexpr uintptr_t kLargestFrameBytes = 8 << 20;
  const void* below = __builtin_frame_address(0);
  for (depth = 0; depth < std::ssize(frames) && IsInProgram(caller.return_address);) {
    frames[static_cast<size_t>(depth++)] = caller.return_address;
    if (reinterpret_cast<uintptr_t>(caller.frame) - reinterpret_cast<uintptr_t>(below) > kLargestFrameBytes) return;
    below = caller.frame;
    void* const* record = static_cast<void* const*>(caller.frame);
    caller = {.return_address = record[1], .frame = record[0]};
  }
}

void StackTrace::Capture() { depth = backtrace(frames.data(), static_cast<int>(frames.size())); }

void StackTrace::KeepCommon(const StackTrace& other) {
  const auto ours = std::make_reverse_iterator(frames.begin() + depth);
  const auto theirs = std::make_reverse_iterator(other.frames.begin() + other.depth);
  const auto shared = std::mismatch(ours, frames.rend(), theirs, other.frames.rend()).first - ours;
  const int kept = std::min(depth, static_cast<int>(shared) + 1);
  std::copy(frames.begin() + (depth - kept), frames.begin() + depth, frames.begin());
  depth = kept;
}

std::vector<uint64_t> StackTrace::ProgramAddresses() const {
  static const ProgramCode kCode = FindProgramCode();
  std::vector<uint64_t> addresses;
  for (int i = 0; i < depth; ++i) {
    const void* frame = frames[static_cast<size_t>(i)];
    // A return address lies after its call, possibly on the next line.
    const uintptr_t address = reinterpret_cast<uintptr_t>(frame) - kCode.load_bias - (frame == exact ? 0 : 1);
    if (address < kCode.end) addresses.push_back(address);
  }
  return addresses;
}

}  // namespace tilecheck

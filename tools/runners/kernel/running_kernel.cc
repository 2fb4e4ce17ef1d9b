#include "tools/runners/kernel/running_kernel.h"

#include <execinfo.h>
#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <optional>
#include <utility>

#include "fakers/device/machine/addresses.h"
#include "fakers/device/machine/machine.h"

tilecheck::device::CoreInfo tilecheck_core;

namespace tilecheck::device {
namespace {

// A kernel that hardly calls into the model for this much processor time is in a loop that its budget would not end.
// One that is at work makes about a million calls in that time.
constexpr suseconds_t kStallMicroseconds = 100'000;
constexpr uint64_t kFewestEventsPerTick = 1000;

// The calls of a kernel carry no context, so the launch that is running is a global.
struct Running final : CallStacks {
  Machine* machine = nullptr;
  const KernelLibrary* library = nullptr;
  uint64_t stack_top = 0;
  /// The frame of the current call into the model, or null when a signal has interrupted the kernel.
  void* const* frame = nullptr;
  bool damaged = false;
  /// The launch's events at the last tick of the timer, if there has been one since the core started.
  std::optional<uint64_t> events_at_last_tick{};

  // Kernels and this file keep frame pointers. A frame holds its caller's frame, and then its return address.
  size_t Capture(std::array<uint64_t, 16>& addresses) const override {
    size_t depth = 0;
    const auto add = [&](void* return_address) {
      const auto address = reinterpret_cast<uint64_t>(return_address);
      const bool wanted = library->Contains(address) && depth < addresses.size();
      if (wanted) addresses[depth++] = address - library->Start() - 1;
      return wanted;
    };
    if (frame == nullptr) {
      std::array<void*, 32> unwound{};
      std::for_each_n(unwound.begin(), backtrace(unwound.data(), static_cast<int>(unwound.size())), add);
    }
    for (void* const* next = frame; next != nullptr && add(next[1]);) next = static_cast<void* const*>(next[0]);
    return depth;
  }

  /// Whether the address is of one of the kernel's own variables or constants.
  bool IsKernelsOwn(uint64_t address) const {
    const auto stack_bottom = reinterpret_cast<uint64_t>(frame);
    return address - stack_bottom < stack_top - stack_bottom || library->Contains(address);
  }
} running;

// It must be inlined, so that the frame is that of the function which the kernel called.
[[gnu::always_inline]] inline Machine& Enter() {
  running.frame = static_cast<void* const*>(__builtin_frame_address(0));
  running.machine->Charge();
  return *running.machine;
}

uint64_t Caller() { return reinterpret_cast<uint64_t>(running.frame[1]); }

void* LoadFrom(void* address, uint64_t bytes, ValueUse use, uint32_t flow) {
  const auto number = reinterpret_cast<uint64_t>(address);
  return running.IsKernelsOwn(number) ? address : running.machine->Load(number, bytes, use, flow, Caller());
}

void* StoreTo(void* address, uint64_t bytes, ValueOrigin origin, uint32_t flow) {
  const auto number = reinterpret_cast<uint64_t>(address);
  if (!running.IsKernelsOwn(number)) return running.machine->Store(number, bytes, origin, flow, Caller());
  if (origin == ValueOrigin::kLoadedInteger) running.machine->KeepLoadedInteger(flow);
  return address;
}

// Calls `visit` with the offset and the size of each piece of a block of memory that one scalar access can take.
template <class Visit>
void ForEachPiece(uint64_t bytes, const Visit& visit) {
  for (uint64_t offset = 0; offset < bytes; offset += Machine::kMaxScalarBytes) {
    running.machine->Charge();
    visit(offset, std::min(bytes - offset, Machine::kMaxScalarBytes));
  }
}

void OnFault(int signal) {
  if (running.machine == nullptr || !running.machine->InKernel()) {
    std::signal(signal, SIG_DFL);
    return;
  }
  running.damaged = true;
  running.frame = nullptr;
  if (signal == SIGFPE) running.machine->StopCrashed("division", "divides the lowest integer by -1");
  running.machine->StopCrashed("invalid access", "overruns one of its own variables, or runs into invalid code");
}

void OnTick(int) {
  if (running.machine == nullptr || !running.machine->InKernel()) return;
  const uint64_t events = running.machine->Events();
  const std::optional<uint64_t> before = std::exchange(running.events_at_last_tick, events);
  if (!before || events - *before >= kFewestEventsPerTick) return;
  running.damaged = true;
  running.machine->StopOutOfBudget();
}

}  // namespace

void CatchKernelSignals() {
  // The first call of backtrace loads a library, which a signal handler must not do.
  std::array<void*, 1> unused{};
  backtrace(unused.data(), 1);

  static std::array<uint8_t, size_t{1} << 18> signal_stack;
  const stack_t stack{.ss_sp = signal_stack.data(), .ss_flags = 0, .ss_size = signal_stack.size()};
  sigaltstack(&stack, nullptr);
  // The handlers jump out, so the signal must not be left blocked.
  struct sigaction action{};
  action.sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART;
  action.sa_handler = OnFault;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP}) sigaction(signal, &action, nullptr);
  action.sa_handler = OnTick;
  sigaction(SIGVTALRM, &action, nullptr);
  const itimerval ticks{.it_interval = {0, kStallMicroseconds}, .it_value = {0, kStallMicroseconds}};
  setitimer(ITIMER_VIRTUAL, &ticks, nullptr);
}

LaunchResult RunLaunch(const Launch& launch, KernelLibrary& library) {
  Machine machine(launch, running);
  running.machine = &machine;
  running.library = &library;
  LaunchResult result = machine.Run([&](uint32_t core) {
    running.events_at_last_tick.reset();
    running.stack_top = reinterpret_cast<uint64_t>(__builtin_frame_address(0));
    tilecheck_core = {.index = core, .count = launch.block_dim, .ub_bytes = launch.ub_bytes};
    // The kernel may read only its own stack and library, so its arguments go on the stack.
    std::array<uint64_t, kMaxArguments> arguments;
    std::copy_n(launch.arguments.begin(), std::min(launch.arguments.size(), kMaxArguments), arguments.begin());
    library.RunCore(arguments.data(), launch.workspace);
  });
  running.machine = nullptr;
  return result;
}

bool ProcessIsDamaged() { return running.damaged; }

extern "C" {

void tilecheck_allocate(uint64_t address, uint64_t bytes, bool is_scratch) {
  Enter().Ub().Allocate(address, bytes, is_scratch);
}
void tilecheck_release_buffers() { Enter().Ub().ReleaseBuffers(); }

void tilecheck_copy(const Copy* copy) { Enter().Transfer(*copy); }
void tilecheck_copy_drops(uint64_t global, uint64_t bytes, bool to_global) {
  Enter().DropTail(global, bytes, to_global);
}
void tilecheck_touch(uint64_t address, uint64_t bytes, uint32_t flags, uint64_t buffer) {
  Enter().Touch(address, bytes, flags, buffer);
}
void tilecheck_scatter(uint64_t address) { Enter().Ub().ForgetRestOfBuffer(address); }
void tilecheck_over_limit(const char* what, uint64_t value, uint64_t most) { Enter().OverLimit(what, value, most); }
void tilecheck_set_atomic(bool atomic) { Enter().SetAtomic(atomic); }
void tilecheck_atomic_update(uint64_t address, uint64_t bytes) {
  Machine& machine = Enter();
  machine.AtomicUpdate(address, bytes, Caller());
}
void tilecheck_expect_global(uint64_t address) {
  if (!Machine::IsKernelConstant(address)) Enter().RequireRegion(address);
}

void tilecheck_barrier_arrive() { Enter().Sync().Arrive(); }
void tilecheck_barrier_wait() { Enter().Sync().Wait(); }
void tilecheck_set_event(uint32_t event) { Enter().Sync().SetEvent(event); }
void tilecheck_wait_event(uint32_t event) { Enter().Sync().WaitEvent(event); }
void tilecheck_thread_barrier() { Enter().ThreadBarrier(); }

void tilecheck_unmodelled(const char* what) { Enter().Unmodelled(what); }
void tilecheck_hang(Hang why) { Enter().StopHung(why); }
void tilecheck_trap() { Enter().StopCrashed("trap", "stops itself with a trap or a failed assertion"); }
void tilecheck_uses_cube() { Enter().StopAtCube(); }

void* tilecheck_load(void* address, uint64_t bytes, ValueUse use, uint32_t flow) {
  Enter();
  return LoadFrom(address, bytes, use, flow);
}

void* tilecheck_store(void* address, uint64_t bytes, ValueOrigin origin, uint32_t flow) {
  Enter();
  return StoreTo(address, bytes, origin, flow);
}

void tilecheck_move(void* to, void* from, uint64_t bytes) {
  Enter();
  const bool from_own = running.IsKernelsOwn(reinterpret_cast<uint64_t>(from));
  const bool to_own = running.IsKernelsOwn(reinterpret_cast<uint64_t>(to));
  // What is copied into the kernel's own variables can no longer be followed, so it is taken to steer.
  const ValueUse use = to_own ? ValueUse::kSteers : ValueUse::kData;
  const ValueOrigin origin = from_own || to_own ? ValueOrigin::kComputed : ValueOrigin::kLoadedInteger;
  ForEachPiece(bytes, [&](uint64_t offset, uint64_t size) {
    running.machine->ForgetFlow(0);
    const void* source = LoadFrom(static_cast<uint8_t*>(from) + offset, size, use, 0);
    std::memmove(StoreTo(static_cast<uint8_t*>(to) + offset, size, origin, 0), source, size);
  });
}

void tilecheck_fill(void* to, uint64_t byte, uint64_t bytes) {
  Enter();
  ForEachPiece(bytes, [&](uint64_t offset, uint64_t size) {
    std::memset(StoreTo(static_cast<uint8_t*>(to) + offset, size, ValueOrigin::kComputed, 0), static_cast<int>(byte),
                size);
  });
}

void tilecheck_check_divisor(uint64_t is_zero) {
  if (is_zero != 0) Enter().StopCrashed("division by zero", "divides by zero");
}

}  // extern "C"

}  // namespace tilecheck::device

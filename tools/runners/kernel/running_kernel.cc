#include "tools/runners/kernel/running_kernel.h"

#include <execinfo.h>
#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <utility>

tilecheck::device::CoreInfo tilecheck_core;

namespace tilecheck::device {
namespace {

// A kernel that hardly calls into the model for this much processor time is in a loop that its budget would not end.
// One that is at work makes about a million calls in that time.
constexpr suseconds_t kStallMicroseconds = 100'000;
constexpr uint64_t kFewestStepsPerTick = 1000;

}  // namespace

RunningKernel running_kernel;

// Kernels and the runner keep frame pointers. A frame holds its caller's frame, and then its return address.
size_t RunningKernel::Capture(std::array<uint64_t, 16>& addresses) const {
  size_t depth = 0;
  const auto add = [&](void* return_address) {
    const auto address = reinterpret_cast<uint64_t>(return_address);
    const bool wanted = library_->Contains(address) && depth < addresses.size();
    if (wanted) addresses[depth++] = address - library_->Start() - 1 + (library_ == cube_library_ ? kInCubeLibrary : 0);
    return wanted;
  };
  if (frame_ == nullptr) {
    std::array<void*, 32> unwound{};
    std::for_each_n(unwound.begin(), backtrace(unwound.data(), static_cast<int>(unwound.size())), add);
  }
  for (void* const* next = frame_; next != nullptr && add(next[1]);) next = static_cast<void* const*>(next[0]);
  return depth;
}

void RunningKernel::OnFault(int signal) {
  RunningKernel& kernel = running_kernel;
  // A fault inside the model is ours and not the kernel's, and ends the process.
  if (kernel.in_model_ || !kernel.fibres_.InFibre()) {
    std::signal(signal, SIG_DFL);
    return;
  }
  kernel.damaged_ = true;
  kernel.frame_ = nullptr;
  kernel.in_model_ = true;
  if (signal == SIGFPE) kernel.core_->stream.Crash("division", "divides the lowest integer by -1");
  kernel.core_->stream.Crash("invalid access", "overruns one of its own variables, or runs into invalid code");
}

void RunningKernel::OnTick(int) {
  RunningKernel& kernel = running_kernel;
  if (kernel.in_model_ || !kernel.fibres_.InFibre()) return;
  Journal& journal = kernel.core_->stream.journal;
  const std::optional<uint64_t> before = std::exchange(kernel.steps_at_last_tick_, journal.Steps());
  if (!before || journal.Steps() - *before >= kFewestStepsPerTick) return;
  kernel.damaged_ = true;
  kernel.in_model_ = true;
  journal.Stop(Ending::kOutOfBudget);
}

void RunningKernel::CatchSignals() {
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

LaunchResult RunningKernel::RunLaunch(const Launch& launch, KernelLibrary* for_vector_cores,
                                      KernelLibrary* for_cube_cores) {
  launch_ = &launch;
  vector_library_ = for_vector_cores;
  cube_library_ = for_cube_cores;
  suspended_.clear();
  return RunOnDevice(launch, *this, fibres_);
}

void RunningKernel::SwitchTo(Core& core, uint32_t index) {
  core_ = &core;
  steps_at_last_tick_.reset();
  const CoreMix& mix = launch_->mix;
  const bool is_cube = mix.IsCube(index);
  library_ = is_cube ? cube_library_ : vector_library_;
  tilecheck_core = {.block = mix.BlockOf(index),
                    .block_count = launch_->block_dim,
                    .index_in_block = is_cube ? 0 : mix.PlaceOf(index) - mix.cubes,
                    .count_in_block = is_cube ? 1 : mix.vectors,
                    .ub_bytes = launch_->local_memory_bytes != 0
                                    ? std::min(launch_->ub_bytes, launch_->local_memory_bytes)
                                    : launch_->ub_bytes,
                    .is_mixed = mix.IsMixed()};
}

void RunningKernel::Run(Core& core, uint32_t index) {
  SwitchTo(core, index);
  stack_top_ = reinterpret_cast<uint64_t>(__builtin_frame_address(0));
  // The kernel may read only its own stack and library, so its arguments go on the stack.
  std::array<uint64_t, kMaxArguments> arguments;
  std::copy_n(launch_->arguments.begin(), std::min(launch_->arguments.size(), kMaxArguments), arguments.begin());
  in_model_ = false;
  library_->RunCore(arguments.data(), launch_->workspace);
  in_model_ = true;
}

void RunningKernel::Suspend(uint32_t index) { suspended_[index] = {stack_top_, library_->SaveVariables()}; }

void RunningKernel::Resume(Core& core, uint32_t index) {
  SwitchTo(core, index);
  stack_top_ = suspended_[index].stack_top;
  library_->RestoreVariables(suspended_[index].variables);
}

}  // namespace tilecheck::device

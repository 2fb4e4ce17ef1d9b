// Joins a loaded kernel to the device model: runs it on each core, and catches its signals.
#pragma once

#include <map>
#include <optional>

#include "fakers/device/machine/machine.h"
#include "tools/runners/kernel/kernel_library.h"

namespace tilecheck::device {

/// The calls of a kernel carry no context, so the one that is running is a global.
class RunningKernel final : public Program {
 public:
  /// Call it once, from the thread that will run kernels. From then on a kernel that faults, or that loops without
  /// calling the model, ends its core and not the process.
  static void CatchSignals();

  /// A library is null if the launch has no core of its kind.
  LaunchResult RunLaunch(const Launch& launch, KernelLibrary* for_vector_cores, KernelLibrary* for_cube_cores);

  /// Whether a kernel has faulted, and so may have damaged this process.
  bool ProcessIsDamaged() const { return damaged_; }

  /// These two go around each call of the kernel into the model. `frame` is that of the function which it called.
  Core& EnterModel(void* frame) {
    frame_ = static_cast<void* const*>(frame);
    in_model_ = true;
    core_->stream.journal.Charge();
    return *core_;
  }
  void LeaveModel() { in_model_ = false; }

  /// The place in the kernel from which the model was called.
  uint64_t Caller() const { return reinterpret_cast<uint64_t>(frame_[1]); }

  /// Whether the address is of one of the kernel's own variables or constants.
  bool IsKernelsOwn(uint64_t address) const {
    const auto stack_bottom = reinterpret_cast<uint64_t>(frame_);
    return address - stack_bottom < stack_top_ - stack_bottom || library_->Contains(address);
  }

 private:
  struct SuspendedCore {
    uint64_t stack_top = 0;
    std::vector<uint8_t> variables{};
  };

  size_t Capture(std::array<uint64_t, 16>& addresses) const override;
  void Run(Core& core, uint32_t index) override;
  void Suspend(uint32_t index) override;
  void Resume(Core& core, uint32_t index) override;

  void SwitchTo(Core& core, uint32_t index);
  static void OnFault(int signal);
  static void OnTick(int signal);

  Fibres fibres_;
  const Launch* launch_ = nullptr;
  KernelLibrary* vector_library_ = nullptr;
  KernelLibrary* cube_library_ = nullptr;
  KernelLibrary* library_ = nullptr;  // That of the running core.
  Core* core_ = nullptr;
  uint64_t stack_top_ = 0;
  /// The frame of the current call into the model, or null when a signal has interrupted the kernel.
  void* const* frame_ = nullptr;
  volatile bool in_model_ = true;
  bool damaged_ = false;
  /// The launch's steps at the last tick of the timer, if there has been one in this core's turn.
  std::optional<uint64_t> steps_at_last_tick_;
  std::map<uint32_t, SuspendedCore> suspended_;
};

extern RunningKernel running_kernel;

}  // namespace tilecheck::device

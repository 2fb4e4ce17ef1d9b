// The device model: vector cores that run one after another, for their addresses and not for their values.
#pragma once

#include <array>
#include <csetjmp>
#include <cstdint>
#include <functional>

#include "fakers/device/machine/calls.h"
#include "fakers/device/machine/global_memory.h"
#include "fakers/device/machine/journal.h"
#include "fakers/device/machine/launch.h"
#include "fakers/device/machine/synchronisation.h"
#include "fakers/device/machine/unified_buffer.h"

namespace tilecheck::device {

/// One launch. Its methods stand for the calls of calls.h, and may be called only from the kernel that Run is running.
/// A method that ends the core jumps back into Run, so no caller in between may have anything to destroy.
class Machine {
 public:
  /// Borrows both.
  Machine(const Launch& launch, const CallStacks& stacks);

  /// Calls `kernel` once for each core, with its index, and then judges what the cores did together.
  LaunchResult Run(const std::function<void(uint32_t core)>& kernel);

  /// Spends events of the budget, and ends the core if it has none left.
  void Charge(uint64_t events = 1) {
    events_ += events;
    if (events_ > core_limit_) StopOutOfBudget();
  }
  uint64_t Events() const { return events_; }
  bool InKernel() const { return in_kernel_; }

  UnifiedBuffer& Ub() { return ub_; }
  Synchronisation& Sync() { return sync_; }

  void Transfer(const Copy& copy);
  void DropTail(uint64_t global, uint64_t bytes, bool to_global);
  void Touch(uint64_t address, uint64_t bytes, uint32_t flags, uint64_t buffer) {
    if (bytes != 0 && ub_.Check(address, bytes, flags, buffer) && (flags & kWrite) != 0) {
      ub_.Forget(address, bytes, Knowledge::kUnknown);
    }
  }
  void OverLimit(const char* what, uint64_t value, uint64_t most);
  void SetAtomic(bool atomic) { core_.atomic = atomic; }
  void AtomicUpdate(uint64_t address, uint64_t bytes, uint64_t caller);
  /// Returns the region that the address belongs to, and ends the core if there is none.
  uint32_t RequireRegion(uint64_t address);
  /// Whether the address is in a table that the kernel declares itself, and that a device would keep in global memory.
  static bool IsKernelConstant(uint64_t address);
  void ThreadBarrier() { core_.ub_out_of_order = true; }
  void Unmodelled(const char* what);

  /// A scalar access of at most kMaxScalarBytes to the UB or to global memory, or a load of an unknown value. `caller`
  /// is the same for all accesses from one instruction. Both return where the kernel is to carry the access out.
  static constexpr uint64_t kMaxScalarBytes = 256;
  void* Load(uint64_t address, uint64_t bytes, ValueUse use, uint32_t flow, uint64_t caller);
  void* Store(uint64_t address, uint64_t bytes, ValueOrigin origin, uint32_t flow, uint64_t caller);
  /// The kernel stores a loaded integer in a variable of its own, from where anything may use it.
  void KeepLoadedInteger(uint32_t flow) {
    if (core_.loaded[flow] != Knowledge::kReal) Steer(core_.loaded[flow], loaded_from_[flow]);
  }
  /// Makes the next load the first of its flow.
  void ForgetFlow(uint32_t flow) { core_.loaded[flow] = Knowledge::kReal; }

  [[noreturn]] void StopHung(Hang why);
  /// `what` goes on from "core 3 ".
  [[noreturn]] void StopCrashed(const char* rule, const char* what);
  [[noreturn]] void StopAtCube();
  [[noreturn]] void StopOutOfBudget();

 private:
  enum class Ending : uint8_t { kReturned, kFault, kOutOfBudget, kCube };

  /// What starts anew with each core.
  struct CoreState {
    bool atomic = false;
    bool ub_out_of_order = false;
    /// For each flow, the least known of the scalars that the core loaded.
    std::array<Knowledge, kFlowCount> loaded{};
    const char* assumed_from = "an input";  ///< The last input without contents that was copied to the UB.
  };

  Ending RunCore(uint32_t core, const std::function<void(uint32_t)>& kernel);
  [[noreturn]] void Stop(Ending ending);
  void Conclude(bool all_cores_known, LaunchResult& result);

  void Steer(Knowledge knowledge, const char* source);
  Author CurrentAuthor(uint32_t site) const;
  uint32_t SiteOf(uint64_t caller);
  /// Returns whether the access lies in its region.
  bool AccessGlobalScalar(uint64_t address, uint64_t bytes, bool is_write, uint64_t caller);
  void RecordRows(const Copy& copy, uint32_t region);
  void FillFromGlobal(const Copy& copy, uint32_t region);
  void CountTraffic(uint64_t bytes, bool is_write);

  const Launch& launch_;
  Journal journal_;
  UnifiedBuffer ub_;
  GlobalMemory global_;
  Synchronisation sync_;
  CoreState core_;
  std::array<const char*, kFlowCount> loaded_from_{};  // The sources of CoreState::loaded.
  std::vector<CoreTraffic> traffic_;

  uint64_t events_ = 0;
  uint64_t core_limit_ = 0;
  bool in_kernel_ = false;
  Ending ending_ = Ending::kReturned;
  sigjmp_buf end_of_core_{};

  /// Finding a site takes a walk up the stack, which would be most of the cost of a scalar access.
  std::array<std::pair<uint64_t, uint32_t>, 64> site_by_caller_{};
  alignas(kMaxScalarBytes) std::array<uint8_t, kMaxScalarBytes> scratch_{};
};

}  // namespace tilecheck::device

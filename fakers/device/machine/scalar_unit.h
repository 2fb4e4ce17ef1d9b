// What the kernel's own loads and stores mean, and those of its SIMT threads. A value that is not real reads as zero,
// and is harmless until it steers.
#pragma once

#include <array>

#include "fakers/device/machine/stream.h"

namespace tilecheck::device {

class ScalarUnit {
 public:
  static constexpr uint64_t kMaxBytes = 256;

  explicit ScalarUnit(Stream& stream) : stream_(stream) {}

  /// An access of at most kMaxBytes to the UB or to global memory, or a load of an unknown value. Both return where the
  /// kernel is to carry the access out.
  void* Load(uint64_t address, uint64_t bytes, ValueUse use, uint32_t flow);
  void* Store(uint64_t address, uint64_t bytes, ValueOrigin origin, uint32_t flow, uint64_t bits);
  void AtomicUpdate(uint64_t address, uint64_t bytes);

  /// Returns the result, unless it ends the core.
  uint64_t DivideByZero();

  /// The kernel loads from a variable of its own.
  void LoadOwn() { last_is_own_ = true; }
  /// The kernel stores a loaded integer in a variable of its own, from where anything may use it.
  void KeepLoadedInteger(uint32_t flow) { Steer(flows_[flow]); }

  void ExpectInBuffer(uint32_t buffer) { next_buffer_ = buffer; }
  void BypassCache() { next_bypasses_cache_ = true; }
  void RunThreads(uint64_t count);
  void ThreadBarrier() { threads_out_of_order_ = true; }

 private:
  /// What the loads of one flow have given.
  struct Flow {
    Knowledge knowledge = Knowledge::kReal;  ///< The least of any.
    uint32_t source = 0;                     ///< Of the last.
    uint32_t input = 0;                      ///< The region that an assumed value is from.
    const char* from = nullptr;              ///< Names where the least known one is from.
  };

  void SetAccess(Access& access, uint64_t address, uint64_t bytes);
  void Steer(const Flow& flow);
  void* SpellOutFill(uint64_t address, uint64_t bytes);
  /// Returns where the bytes are, or null if they are not known.
  void* LoadMessage(Span span, uint32_t site);

  Stream& stream_;
  Pipe pipe_ = Pipe::kScalar;
  uint32_t next_buffer_ = kNoBuffer;
  bool next_bypasses_cache_ = false;
  bool threads_out_of_order_ = false;
  bool last_is_own_ = true;
  Content last_;  // Of the last load, with its source at address 0.
  std::array<Flow, kFlowCount> flows_{};
  std::array<uint8_t, kMaxBytes> scratch_{};
};

}  // namespace tilecheck::device

// The receiving end of probe.h.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "fakers/host/probe/probe.h"
#include "harness/model/outcome.h"

namespace tilecheck::probe {

/// The parts of a plan that tiling hands over by a call, and that a check can find fault with.
enum class PlanOutput : uint8_t { kTilingKey, kBlockDim, kLocalMemory, kScheduleMode, kAtomic, kWorkspaces };

/// Whether the size of some tiling data is that of a type, or depends on the call.
enum class DataExtent : uint8_t { kFixed, kVariable };

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void OnLog(LogLevel level, const char* file, int line, std::string_view text) = 0;
  /// The process aborts if this returns.
  virtual void OnUnsupported(const char* api) = 0;
  virtual void OnAttributeRead(size_t index, AttrRead read) = 0;
  virtual void OnDataRead(const void* tensor) = 0;
  virtual void OnZeroDivisor(const char* helper) = 0;
  /// Returns the value that the operator is to get in place of what lies there, or null.
  virtual const int64_t* OnDimPastRank(std::span<const int64_t> /*dims*/, size_t /*index*/) { return nullptr; }
  /// The operator's code at `caller` gives the output this value.
  virtual void OnOutputSet(PlanOutput /*output*/, uint64_t /*value*/, const void* /*caller*/) {}
  virtual void OnStructPlaced(const void* address, size_t size, const void* marker) = 0;
  virtual void OnFieldPlaced(const void* address, const char* name, DataType type, size_t count) = 0;
  /// A write of `needed` bytes at `address` was refused because the buffer is too small.
  virtual void OnBufferTooSmall(const void* /*address*/, size_t /*needed*/, DataExtent /*extent*/) {}
  /// A piece of what the operator prints, which need not be a whole line.
  virtual void OnPrinted(std::string_view /*text*/) {}
  virtual void OnVariableRead(const char* /*name*/) {}
  virtual void OnGroupRead(const char* /*name*/) {}

  /// The case that is being run, which holds the operator's environment and groups. Null under an existing test.
  const Case* running_case = nullptr;
  LogLevel log_level = LogLevel::kError;
  bool wants_layout = false;
};

/// Sends every probe to `observer`, or to none, and returns the one before.
Observer* Observe(Observer* observer);

/// Null outside a call of the operator.
Observer* CurrentObserver();

/// The probe behind OnBufferTooSmall.
void BufferTooSmall(const void* address, size_t needed, DataExtent extent);

/// The probe behind OnOutputSet. Only our own compiled code calls it, so operators do not see it.
void OutputSet(PlanOutput output, uint64_t value, const void* caller);

/// Has `action` run just before the process aborts because an API that tilecheck does not implement was called.
void BeforeUnsupportedAborts(std::function<void()> action);

}  // namespace tilecheck::probe

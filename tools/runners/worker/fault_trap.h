// Turns whatever ends an operator's call early (a signal, a sanitizer report, an exception, `exit`, a hang, runaway
// memory) into a finding, and jumps back out of the call. The process then goes on.
#pragma once

#include <chrono>
#include <csignal>
#include <cstdint>

#include "fakers/host/executor/executor.h"
#include "tools/runners/worker/stack_trace.h"

namespace tilecheck {

/// Sent to a child that is blocked: it ends the running call as a hang.
constexpr int kHangSignal = SIGUSR2;

/// The state is the process's, as signal handlers force it to be, so make one at a time.
class FaultTrap : public CallGuard {
 public:
  FaultTrap(std::chrono::milliseconds time_per_call, uint64_t memory_mib);

  bool Call(void (*function)(void*), void* argument, Outcome& outcome) override;
  bool FellOffEnd() const override;
  std::vector<uint64_t> Stack() override;
  [[noreturn]] void Abandon() override;

  /// Whether a call was left at a point where that may have damaged the process.
  static bool Tainted();
};

/// What the sanitizer hooks report.
struct Fault {
  FindingKind kind;
  const char* message;
  Severity severity = Severity::kError;
  const char* subject = "";
  const char* file = nullptr;  ///< The source position, where the instrumentation knows it.
  uint32_t line = 0;
  Caller caller{};
  bool taints = false;
  bool fell_off_end = false;
  Circumstances circumstances{};
};

/// Whether this call has yet to report the check at `site`. Marks it as reported.
bool IsFirstReport(const void* site);

/// Records a fault that the operator runs on after.
void ReportFault(const Fault& fault);

/// Records a fault and leaves the call. Outside a call it prints the fault and aborts.
[[noreturn]] void ReportFatalFault(const Fault& fault);

/// Remembers the stack, in case the exception that is being thrown is never caught.
void NoteThrow();

/// A function-local static is being initialised under this guard. If the call is left before that ends, the next call
/// starts it afresh, as after an exception. Otherwise it would be taken for an initialiser that calls itself.
void NoteInitialiserBegins(void* guard);
void NoteInitialiserEnds(void* guard);

bool InOperatorCall();

}  // namespace tilecheck

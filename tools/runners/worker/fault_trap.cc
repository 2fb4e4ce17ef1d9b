#include "tools/runners/worker/fault_trap.h"

#include <cxxabi.h>
#include <fmt/format.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <ucontext.h>

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <cstring>

#include "harness/isolation/symbolizer.h"
#include "harness/isolation/system_sources.h"

namespace tilecheck {
namespace {

constexpr std::chrono::milliseconds kTick{20};
constexpr uintptr_t kNullPageBytes = 1 << 16;
constexpr uintptr_t kStackGuardBytes = 1 << 20;

struct TrapState {
  int64_t max_ticks = 0;
  uint64_t memory_mib = 0;
  bool timer_running = false;
  bool tainted = false;
  volatile bool unwinding_after_crash = false;
  // The jump out of a call takes locks in the sanitizer's runtime, so a tick must not start a second one meanwhile.
  volatile bool leaving = false;

  Outcome* volatile outcome = nullptr;  // Set during a call.
  sigjmp_buf* exit = nullptr;
  volatile int64_t ticks = 0;
  std::vector<const void*> reported;
  StackTrace thrown;
  StackTrace looping;  // What the samples of a long call have in common.

  // A handler may not allocate, so it leaves the fault here and the finding is made after the jump.
  bool has_fatal = false;
  Fault fatal{FindingKind::kCrash, ""};
  char fatal_message[512] = "";
  StackTrace fatal_stack;
} trap;

// The guards of the initialisers that this thread is in, outermost first.
thread_local std::vector<void*> open_initialisers;

void AbandonInitialisers(size_t kept) {
  for (; open_initialisers.size() > kept; open_initialisers.pop_back()) {
    abi::__cxa_guard_abort(static_cast<abi::__guard*>(open_initialisers.back()));
  }
}

void AddFinding(Outcome& outcome, const Fault& fault, const StackTrace& stack) {
  outcome.findings.push_back({.kind = fault.kind,
                              .severity = fault.severity,
                              .message = fault.message,
                              .subject = fault.subject,
                              .stack = stack.ProgramAddresses(),
                              .circumstances = fault.circumstances});
  if (fault.file != nullptr && OwnSystemSources().IsOperatorSource(fault.file))
    outcome.findings.back().location = fmt::format("{}:{}", fault.file, fault.line);
}

// Unwinding is slow, and needless where the instrumentation has named a line of the operator's.
StackTrace StackOf(const Fault& fault) {
  StackTrace stack;
  if (fault.file != nullptr && OwnSystemSources().IsOperatorSource(fault.file)) {
    stack.FollowFramePointers(fault.caller);
  } else {
    stack.Capture();
  }
  return stack;
}

[[noreturn]] void Leave(const Fault& fault, const StackTrace& stack) {
  trap.leaving = true;
  trap.has_fatal = true;
  trap.fatal = fault;
  std::strncpy(trap.fatal_message, fault.message, sizeof trap.fatal_message - 1);
  trap.fatal.message = trap.fatal_message;
  trap.fatal_stack = stack;
  trap.tainted |= fault.taints;
  siglongjmp(*trap.exit, 1);
}

struct Registers {
  uintptr_t instruction;
  uintptr_t stack;
};

Registers RegistersOf(const void* context) {
  const mcontext_t& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__aarch64__)
  return {machine.pc, machine.sp};
#else
  return {static_cast<uintptr_t>(machine.gregs[REG_RIP]), static_cast<uintptr_t>(machine.gregs[REG_RSP])};
#endif
}

Fault FaultOfSignal(int signal, uintptr_t address, uintptr_t stack_pointer) {
  if (signal == SIGFPE) return {FindingKind::kDivisionByZero, "integer division by zero (SIGFPE)"};
  if (signal == SIGABRT)
    return {.kind = FindingKind::kCrash, .message = "the operator aborted (SIGABRT)", .taints = true};
  if (signal != SIGSEGV && signal != SIGBUS) return {FindingKind::kCrash, "the operator ran an illegal instruction"};
  if (address + kStackGuardBytes - stack_pointer < 2 * kStackGuardBytes) {
    return {.kind = FindingKind::kCrash, .message = "the stack overflowed", .subject = kStackOverflow, .taints = true};
  }
  if (address < kNullPageBytes) return {FindingKind::kNull, "access through a null pointer (SIGSEGV)"};
  return {FindingKind::kMemory, "access to an invalid address (SIGSEGV)"};
}

void OnCrashSignal(int signal, siginfo_t* info, void* context) {
  // A crash on the way out of a call means that the place to jump to was overwritten. The supervisor reports the death.
  if (trap.outcome == nullptr || trap.leaving) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return;
  }
  const Registers registers = RegistersOf(context);
  StackTrace stack{.exact = reinterpret_cast<const void*>(registers.instruction)};
  // If the operator has overwritten its return addresses, unwinding crashes too, and would do so without end.
  if (trap.unwinding_after_crash) {
    trap.unwinding_after_crash = false;
    Leave({.kind = FindingKind::kMemory, .message = "the operator overwrote its own stack", .taints = true}, {});
  }
  trap.unwinding_after_crash = true;
  stack.Capture();
  trap.unwinding_after_crash = false;
  // The kernel gives no address for one outside the address space, which must not pass for null.
  const uintptr_t address = info->si_code == SI_KERNEL ? UINTPTR_MAX / 2 : reinterpret_cast<uintptr_t>(info->si_addr);
  Leave(FaultOfSignal(signal, address, registers.stack), stack);
}

void OnTimeSignal(int signal, siginfo_t* /*info*/, void* context) {
  if (trap.outcome == nullptr || trap.leaving || trap.unwinding_after_crash) return;
  trap.ticks = trap.ticks + 1;
  if (trap.ticks == 1 && signal != kHangSignal) return;  // Any call can meet one tick by chance.
  StackTrace stack{.exact = reinterpret_cast<const void*>(RegistersOf(context).instruction)};
  stack.Capture();
  if (trap.looping.depth == 0) trap.looping = stack;
  trap.looping.KeepCommon(stack);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  if (static_cast<uint64_t>(usage.ru_maxrss) / 1024 > trap.memory_mib) {
    Leave({.kind = FindingKind::kMemory,
           .message = "the call ran out of memory (see --memory)",
           .subject = kOutOfMemory,
           .taints = true},
          trap.looping);
  }
  if (signal == kHangSignal || trap.ticks > trap.max_ticks) {
    Leave({.kind = FindingKind::kHang, .message = "the call did not return in time (see --timeout)", .taints = true},
          trap.looping);
  }
}

void Handle(std::initializer_list<int> signals, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  // With no signal blocked in a handler, jumping out of one needs no system call to restore the mask.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (const int signal : signals) sigaction(signal, &action, nullptr);
}

void StartTimer() {
  const timeval period{.tv_sec = 0, .tv_usec = std::chrono::microseconds(kTick).count()};
  const itimerval timer{period, period};
  setitimer(ITIMER_PROF, &timer, nullptr);
  trap.timer_running = true;
}

void AddUncaughtException(Outcome& outcome, const char* what) {
  char* type = abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), nullptr, nullptr, nullptr);
  const std::string message =
      fmt::format("uncaught exception {}{}{}", type != nullptr ? type : "", *what != '\0' ? ": " : "", what);
  std::free(type);
  AddFinding(outcome, {.kind = FindingKind::kCrash, .message = message.c_str(), .subject = "exception"}, trap.thrown);
  outcome.status = Status::kCrashed;
}

}  // namespace

FaultTrap::FaultTrap(std::chrono::milliseconds time_per_call, uint64_t memory_mib) {
  trap.max_ticks = std::max<int64_t>(time_per_call / kTick, 2);
  trap.memory_mib = memory_mib;
  [[maybe_unused]] static const bool kInstalled = [] {
    static char handler_stack[1 << 18];
    const stack_t alternate{.ss_sp = handler_stack, .ss_flags = 0, .ss_size = sizeof handler_stack};
    sigaltstack(&alternate, nullptr);
    Handle({SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}, OnCrashSignal);
    Handle({SIGPROF, kHangSignal}, OnTimeSignal);
    trap.thrown.Capture();  // The first trace loads the unwinder, which a handler must not do.
    return pthread_atfork(nullptr, nullptr, [] { trap.timer_running = false; }) == 0;
  }();
}

bool FaultTrap::Call(void (*function)(void*), void* argument, Outcome& outcome) {
  if (!trap.timer_running) StartTimer();
  trap.ticks = 0;
  trap.has_fatal = false;
  trap.looping.depth = trap.thrown.depth = 0;
  trap.reported.clear();
  // A property's call may hold further calls of the operator.
  const auto leave = [outer_outcome = trap.outcome, outer_exit = trap.exit] {
    trap.outcome = outer_outcome;
    trap.exit = outer_exit;
  };
  const size_t outer_initialisers = open_initialisers.size();
  sigjmp_buf exit;
  trap.exit = &exit;
  if (sigsetjmp(exit, 0) != 0) {
    leave();
    trap.leaving = false;
    AbandonInitialisers(outer_initialisers);
    outcome.status = trap.has_fatal && trap.fatal.kind == FindingKind::kHang ? Status::kTimeout : Status::kCrashed;
    if (!trap.has_fatal) return false;
    // A null reference that led to the crash is the same fault.
    std::erase_if(outcome.findings, [](const Finding& finding) {
      return finding.kind == FindingKind::kNull && finding.severity == Severity::kWarning;
    });
    AddFinding(outcome, trap.fatal, trap.fatal_stack);
    return false;
  }
  try {
    trap.outcome = &outcome;
    function(argument);
    leave();
    return true;
  } catch (const std::exception& error) {
    leave();
    AddUncaughtException(outcome, error.what());
  } catch (...) {
    leave();
    AddUncaughtException(outcome, "");
  }
  return false;
}

std::vector<uint64_t> FaultTrap::Stack() {
  StackTrace stack;
  stack.Capture();
  return stack.ProgramAddresses();
}

bool FaultTrap::FellOffEnd() const { return trap.has_fatal && trap.fatal.fell_off_end; }

void FaultTrap::Abandon() { siglongjmp(*trap.exit, 1); }

bool FaultTrap::Tainted() { return trap.tainted; }

bool IsFirstReport(const void* site) {
  if (trap.outcome == nullptr || std::ranges::find(trap.reported, site) != trap.reported.end()) return false;
  trap.reported.push_back(site);
  return true;
}

void ReportFault(const Fault& fault) {
  if (trap.outcome != nullptr) AddFinding(*trap.outcome, fault, StackOf(fault));
}

void ReportFatalFault(const Fault& fault) {
  if (trap.outcome != nullptr) Leave(fault, StackOf(fault));
  if (fault.file != nullptr) std::fprintf(stderr, "%s:%u: ", fault.file, fault.line);
  std::fprintf(stderr, "%s\n", fault.message);
  std::abort();
}

void NoteInitialiserBegins(void* guard) {
  if (InOperatorCall()) open_initialisers.push_back(guard);
}

void NoteInitialiserEnds(void* guard) {
  if (InOperatorCall()) std::erase(open_initialisers, guard);
}

void NoteThrow() {
  if (trap.outcome != nullptr) trap.thrown.Capture();
}

bool InOperatorCall() { return trap.outcome != nullptr; }

}  // namespace tilecheck

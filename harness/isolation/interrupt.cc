#include "harness/isolation/interrupt.h"

#include <chrono>
#include <csignal>

namespace tilecheck {
namespace {

// Global because a signal handler is given nothing else.
volatile std::sig_atomic_t interrupted = 0;
std::chrono::steady_clock::time_point first_interrupt;

// `timeout` signals its child and then the whole process group, so one request can arrive twice in a moment.
void OnInterruptOrEnd(int signal) {
  constexpr std::chrono::milliseconds kSameRequest{200};
  const auto now = std::chrono::steady_clock::now();
  if (interrupted == 0) {
    first_interrupt = now;
    interrupted = 1;
  } else if (now - first_interrupt > kSameRequest) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }
}

void OnInterrupt(int /*signal*/) { interrupted = 1; }

}  // namespace

void CatchInterrupts(SecondInterrupt second) {
  struct sigaction action{};
  action.sa_handler = second == SecondInterrupt::kEndsTheProcess ? OnInterruptOrEnd : OnInterrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool Interrupted() { return interrupted != 0; }

}  // namespace tilecheck

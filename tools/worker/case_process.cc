#include "tools/worker/case_process.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "harness/isolation/protocol.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/binary_codec.h"
#include "tools/worker/fault_trap.h"

extern "C" [[gnu::weak]] void __gcov_dump();

namespace tilecheck {
namespace {

struct Answer {
  Outcome outcome{};
  bool tainted = false;

  TILECHECK_FIELDS(outcome, tainted)
};

[[noreturn]] void Serve(Runner& runner, int socket) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(kWorkerDescriptor);
  RunRequest request;
  Answer answer;
  while (const auto message = ReceiveMessage(socket)) {
    DecodeInto(*message, request);
    runner.Run(request.cases[0], request.depth, answer.outcome);
    answer.tainted = runner.Tainted();
    std::fflush(stdout);
    SendMessage(socket, Encode(answer));
  }
  if (__gcov_dump != nullptr) __gcov_dump();
  _exit(0);
}

Outcome OutcomeOfDeath(const Termination& end) {
  Outcome outcome{.status = end.timed_out ? Status::kTimeout : Status::kCrashed};
  outcome.findings.push_back({.kind = end.timed_out ? FindingKind::kHang : FindingKind::kCrash,
                              .message = "the operator's process " + end.ToString(),
                              .subject = "process"});
  return outcome;
}

}  // namespace

CaseProcess::CaseProcess(Runner& runner, std::chrono::milliseconds time_per_call) : time_per_call_(time_per_call) {
  auto [ours, theirs] = Descriptor::SocketPair();
  // The worker has one thread, so the handlers that fork() runs guard nothing. ASan's take longer than the case.
  child_ = _Fork();
  if (child_ < 0) throw HarnessError(std::string("cannot fork: ") + std::strerror(errno));
  if (child_ == 0) {
    ours.Close();
    Serve(runner, theirs.Get());
  }
  socket_ = std::move(ours);
}

CaseProcess::~CaseProcess() {
  if (child_ < 0) return;
  shutdown(socket_.Get(), SHUT_RDWR);  // Closing would not do: later children hold copies of the descriptor.
  if (!usable_ && __gcov_dump == nullptr) kill(child_, SIGKILL);
  WaitFor(child_);
}

Outcome CaseProcess::Run(const Case& bound_case, Depth depth) {
  SendMessage(socket_.Get(), Encode(RunRequest{{bound_case}, depth}));
  bool stuck = false;
  // The child times itself by the processor time it uses, which misses a call that sleeps or deadlocks.
  if (!AwaitMessage(socket_.Get(), 2 * time_per_call_ + std::chrono::seconds(1))) {
    kill(child_, kHangSignal);
    stuck = !AwaitMessage(socket_.Get(), std::chrono::seconds(2));
    if (stuck) kill(child_, SIGKILL);
  }
  if (const auto message = ReceiveMessage(socket_.Get())) {
    auto answer = Decode<Answer>(*message);
    usable_ = !answer.tainted;
    return std::move(answer.outcome);
  }
  usable_ = false;
  Termination end = WaitFor(std::exchange(child_, -1));
  end.timed_out = stuck;
  return OutcomeOfDeath(end);
}

}  // namespace tilecheck

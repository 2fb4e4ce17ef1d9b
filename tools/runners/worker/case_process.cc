#include "tools/runners/worker/case_process.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "harness/isolation/interrupt.h"
#include "harness/isolation/protocol.h"
#include "harness/model/binary_codec.h"
#include "tools/runners/worker/fault_trap.h"
#include "tools/runners/worker/unset_watch.h"

extern "C" [[gnu::weak]] void __gcov_dump();

namespace tilecheck {
namespace {

struct Answer {
  Outcome outcome{};
  bool tainted = false;

  TILECHECK_FIELDS(outcome, tainted)
};

void Serve(Runner& runner, int socket) {
  close(kWorkerDescriptor);
  RunRequest request;
  Answer answer;
  while (const auto message = ReceiveMessage(socket)) {
    DecodeInto(*message, request);
    WatchUnsetLoads(request.stand_in);
    runner.Run(request.cases[0], request.depth, answer.outcome);
    answer.outcome.read_unset = LoadedUnset();
    answer.tainted = runner.Tainted();
    std::fflush(stdout);
    SendMessage(socket, Encode(answer));
  }
  if (__gcov_dump != nullptr) __gcov_dump();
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
  socket_ = std::move(ours);
  const auto serve = [this, &runner, socket = theirs.Get()] {
    socket_.Close();
    Serve(runner, socket);
    return 0;
  };
  child_.emplace(serve, ChildProcess::Fork::kWithoutHandlers);
}

CaseProcess::~CaseProcess() {
  shutdown(socket_.Get(), SHUT_RDWR);  // Closing would not do: later children hold copies of the descriptor.
  if (usable_ || __gcov_dump != nullptr) child_->Wait();
}

bool CaseProcess::AwaitAnswer(std::chrono::milliseconds patience) {
  constexpr std::chrono::milliseconds kPause{500};
  for (; patience.count() > 0; patience -= kPause) {
    if (AwaitMessage(socket_.Get(), std::min(patience, kPause))) return true;
    if (!Interrupted()) continue;
    usable_ = false;
    child_->Kill();
    throw HarnessError("the run was interrupted during a long call");
  }
  return false;
}

Outcome CaseProcess::Run(const Case& bound_case, Depth depth, const std::optional<UnsetStandIn>& stand_in) {
  SendMessage(socket_.Get(), Encode(RunRequest{{bound_case}, depth, stand_in}));
  bool stuck = false;
  // The child times itself by the processor time it uses, which misses a call that sleeps or deadlocks.
  if (!AwaitAnswer(2 * time_per_call_ + std::chrono::seconds(1))) {
    child_->Signal(kHangSignal);
    stuck = !AwaitMessage(socket_.Get(), std::chrono::seconds(2));
    if (stuck) child_->Signal(SIGKILL);
  }
  if (const auto message = ReceiveMessage(socket_.Get())) {
    auto answer = Decode<Answer>(*message);
    usable_ = !answer.tainted;
    return std::move(answer.outcome);
  }
  usable_ = false;
  Termination end = child_->Wait();
  end.timed_out = stuck;
  return OutcomeOfDeath(end);
}

}  // namespace tilecheck

#include "tools/worker/forked_run.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "harness/isolation/descriptor.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/binary_codec.h"
#include "tools/worker/fault_trap.h"

extern "C" [[gnu::weak]] void __gcov_dump();

namespace tilecheck {
namespace {

[[noreturn]] void RunAsChild(Runner& runner, const RunRequest& request, int socket) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(kWorkerDescriptor);
  Outcome outcome;
  for (const Case& test_case : request.cases) {
    runner.Run(test_case, request.depth, outcome);
    std::fflush(stdout);
    if (!SendMessage(socket, Encode(outcome)) || runner.Tainted()) break;
  }
  SendMessage(socket, "");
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

std::vector<Outcome> RunForked(Runner& runner, const RunRequest& request, std::chrono::milliseconds time_per_call) {
  auto [ours, theirs] = Descriptor::SocketPair();
  const pid_t child = fork();
  if (child < 0) throw HarnessError(std::string("cannot fork: ") + std::strerror(errno));
  if (child == 0) RunAsChild(runner, request, theirs.Get());
  theirs.Close();
  std::vector<Outcome> outcomes;
  std::optional<std::string> message;
  bool stuck = false;
  while (true) {
    // The child times itself by the processor time it uses, which misses a call that sleeps or deadlocks.
    if (!AwaitMessage(ours.Get(), 2 * time_per_call + std::chrono::seconds(1))) {
      kill(child, kHangSignal);
      stuck = !AwaitMessage(ours.Get(), std::chrono::seconds(2));
      if (stuck) kill(child, SIGKILL);
    }
    message = ReceiveMessage(ours.Get());
    if (!message || message->empty()) break;
    outcomes.push_back(Decode<Outcome>(*message));
  }
  Termination end = WaitFor(child);
  end.timed_out = stuck;
  if (!message && outcomes.size() < request.cases.size()) outcomes.push_back(OutcomeOfDeath(end));
  return outcomes;
}

}  // namespace tilecheck

#include "harness/isolation/child_process.h"

#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>

#include "harness/model/error.h"

namespace tilecheck {
namespace {

void EndWithParent(pid_t parent, ChildProcess::Fork how) {
  if (how == ChildProcess::Fork::kAsGroup) {
    setpgid(0, 0);
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
    std::signal(SIGTTOU, SIG_IGN);  // The group is not the terminal's, and must still be able to write to it.
    std::signal(SIGHUP, [](int) { kill(0, SIGKILL); });
  }
  prctl(PR_SET_PDEATHSIG, how == ChildProcess::Fork::kAsGroup ? SIGHUP : SIGKILL);
  if (getppid() != parent) _exit(1);
}

bool WriteWhole(const Descriptor& file, std::string_view bytes) {
  return write(file.Get(), bytes.data(), bytes.size()) == std::ssize(bytes);
}

}  // namespace

Termination Termination::FromWaitStatus(int status) {
  if (WIFSIGNALED(status)) return {.signal = WTERMSIG(status)};
  return {.exit_code = WEXITSTATUS(status)};
}

std::string Termination::ToString() const {
  if (timed_out) return "ran out of time";
  if (!signal) return fmt::format("exited with status {}", exit_code.value_or(0));
  const char* name = sigabbrev_np(*signal);
  return name != nullptr ? fmt::format("was killed by SIG{}", name) : fmt::format("was killed by signal {}", *signal);
}

Termination WaitFor(pid_t child) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return Termination::FromWaitStatus(status);
}

ChildProcess::ChildProcess(const std::function<int()>& work, Fork how) : leads_group_(how == Fork::kAsGroup) {
  const pid_t parent = getpid();
  pid_ = how == Fork::kWithoutHandlers ? _Fork() : fork();
  if (pid_ < 0) throw HarnessError(fmt::format("cannot start a process: {}", std::strerror(errno)));
  if (pid_ == 0) {
    EndWithParent(parent, how);
    _exit(work());
  }
  // Both sides make the group, so that it exists whichever of them runs first.
  if (leads_group_) setpgid(pid_, pid_);
}

bool ChildProcess::EndsWithin(std::chrono::milliseconds patience) const {
  // A short-lived child is noticed at once, and a long-lived one costs little to watch.
  constexpr std::chrono::microseconds kFirstPause{100};
  constexpr std::chrono::microseconds kLongestPause{2000};
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (auto pause = kFirstPause; pid_ >= 0; pause = std::min(2 * pause, kLongestPause)) {
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0) break;
    if (std::chrono::steady_clock::now() >= deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

void ChildProcess::Signal(int signal) const {
  if (pid_ >= 0) kill(leads_group_ ? -pid_ : pid_, signal);
}

Termination ChildProcess::Wait() {
  if (pid_ >= 0) ending_ = WaitFor(Release());
  return ending_;
}

Termination ChildProcess::Kill() {
  Signal(SIGKILL);
  return Wait();
}

ChildCall::ChildCall(const std::function<std::string()>& function, ChildProcess::Fork how)
    : process_(
          [&] {
            try {
              return WriteWhole(value_, function()) ? 0 : 1;
            } catch (const std::exception& error) {
              WriteWhole(thrown_, error.what());
              return 1;
            }
          },
          how) {}

ChildCall::Result ChildCall::Finish() {
  Result result{.ending = process_.Wait(), .value = value_.Contents()};
  if (std::string message = thrown_.Contents(); !message.empty()) result.thrown = std::move(message);
  return result;
}

}  // namespace tilecheck

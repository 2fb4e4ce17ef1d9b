#include "tools/campaign/child_pool.h"

#include <fmt/format.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "harness/model/error.h"

namespace tilecheck {
namespace {

constexpr int kThrew = 1;
constexpr int kCannotAnswer = 2;

volatile std::sig_atomic_t interrupted = 0;

[[noreturn]] void RunChild(pid_t parent, const std::function<std::string()>& work, int answer, const char* temporary) {
  // The child leads a process group, which it takes along when the parent dies: compilers have children of their own.
  setpgid(0, 0);
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  std::signal(SIGTTOU, SIG_IGN);
  std::signal(SIGHUP, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGHUP);
  if (getppid() != parent) _exit(kCannotAnswer);
  setenv("TMPDIR", temporary, 1);
  std::string result;
  int status = 0;
  try {
    result = work();
  } catch (const std::exception& error) {
    result = error.what();
    status = kThrew;
  }
  _exit(write(answer, result.data(), result.size()) == std::ssize(result) ? status : kCannotAnswer);
}

bool HasEnded(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

Termination EndGroup(pid_t child) {
  kill(-child, SIGKILL);
  return WaitFor(child);
}

}  // namespace

void CatchInterrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { interrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool Interrupted() { return interrupted != 0; }

size_t JobCount(uint64_t wanted) {
  if (wanted != 0) return wanted;
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<size_t>(CPU_COUNT(&cores)) : 1;
}

ChildPool::~ChildPool() {
  for (const Child& child : children_) EndGroup(child.pid);
}

void ChildPool::Start(size_t tag, Seconds limit, const std::function<std::string()>& work) {
  Child& child = children_.emplace_back();
  child.tag = tag;
  child.limit = limit;
  const pid_t parent = getpid();
  std::fflush(nullptr);
  child.pid = fork();
  if (child.pid == 0) RunChild(parent, work, child.result.Get(), child.temporary.Path().c_str());
  if (child.pid < 0) {
    const std::string reason = std::strerror(errno);
    children_.pop_back();
    throw HarnessError("cannot start a process: " + reason);
  }
  setpgid(child.pid, child.pid);
}

std::optional<ChildPool::Finished> ChildPool::Wait() {
  for (; !children_.empty() && !Interrupted(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
    for (auto child = children_.begin(); child != children_.end(); ++child) {
      Finished finished{.tag = child->tag, .time = Clock::now() - child->start};
      const bool ended = HasEnded(child->pid);
      if (!ended && finished.time < child->limit) continue;
      const Termination end = EndGroup(child->pid);
      if (end.Succeeded()) {
        finished.result = child->result.Contents();
      } else if (end.exit_code == kThrew) {
        finished.error = child->result.Contents();
      } else {
        finished.error =
            ended ? "its process " + end.ToString() : fmt::format("timed out after {:g} s", child->limit.count());
      }
      children_.erase(child);
      return finished;
    }
  }
  return std::nullopt;
}

}  // namespace tilecheck

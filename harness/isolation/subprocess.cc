#include "harness/isolation/subprocess.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "harness/isolation/descriptor.h"
#include "harness/model/error.h"

namespace tilecheck {
namespace {

std::vector<char*> Pointers(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> MergedEnvironment(const std::vector<std::string>& extra) {
  std::vector<std::string> merged = extra;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name(*entry, std::strcspn(*entry, "=") + 1);
    if (std::ranges::none_of(extra, [&](const std::string& own) { return own.starts_with(name); }))
      merged.emplace_back(*entry);
  }
  return merged;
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

pid_t Spawn(const Command& command, const std::vector<int>& descriptors) {
  const std::vector<std::string> environment = MergedEnvironment(command.environment);
  const std::vector<char*> argv = Pointers(command.arguments);
  const std::vector<char*> envp = Pointers(environment);
  const Descriptor null(open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null");
  std::vector<int> sources = descriptors;
  const auto first_free = static_cast<int>(sources.size());
  auto [failure_out, failure_in] = Descriptor::SocketPair();
  const pid_t child = fork();
  if (child < 0) throw HarnessError(fmt::format("cannot start {}: {}", argv[0], std::strerror(errno)));
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // Move every source out of the way first: a source's number may be another's target.
    const int failure = fcntl(failure_in.Get(), F_DUPFD_CLOEXEC, first_free);
    for (int& source : sources) source = fcntl(source < 0 ? null.Get() : source, F_DUPFD_CLOEXEC, first_free);
    for (int target = 0; target < first_free; ++target) dup2(sources[static_cast<size_t>(target)], target);
    if (command.folder.empty() || chdir(command.folder.c_str()) == 0) execvpe(argv[0], argv.data(), envp.data());
    const int error = errno;
    _exit(write(failure, &error, sizeof error) > 0 ? 127 : 126);
  }
  failure_in.Close();
  if (int error = 0; read(failure_out.Get(), &error, sizeof error) > 0) {
    WaitFor(child);
    throw HarnessError(fmt::format("cannot start {}: {}", argv[0], std::strerror(error)));
  }
  return child;
}

Termination WaitFor(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return Termination::FromWaitStatus(status);
}

CommandResult RunCommand(const Command& command, std::optional<std::chrono::milliseconds> timeout) {
  using Clock = std::chrono::steady_clock;
  const Descriptor out = Descriptor::MemoryFile();
  const Descriptor err = Descriptor::MemoryFile();
  const pid_t child = Spawn(command, {-1, out.Get(), err.Get()});
  bool timed_out = false;
  if (timeout) {
    const auto deadline = Clock::now() + *timeout;
    siginfo_t info{};
    while (!timed_out && waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid == 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      timed_out = Clock::now() > deadline;
    }
    if (timed_out) kill(child, SIGKILL);
  }
  Termination termination = WaitFor(child);
  termination.timed_out = timed_out;
  return {termination, out.Contents(), err.Contents()};
}

std::string ShellQuote(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c >= 0x80 || std::strchr("-_./=:,+@", c) != nullptr;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace tilecheck

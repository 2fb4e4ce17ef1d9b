// Forked children. Every process that tilecheck starts is started, watched and collected here.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "harness/isolation/descriptor.h"

namespace tilecheck {

/// How a process ended.
struct Termination {
  std::optional<int> exit_code{};
  std::optional<int> signal{};
  bool timed_out = false;

  static Termination FromWaitStatus(int status);

  bool Succeeded() const { return exit_code == 0; }

  /// "exited with status 3" or "was killed by SIGSEGV".
  std::string ToString() const;
};

Termination WaitFor(pid_t child);

/// A child is killed when its object is destroyed, or when the thread that forked it ends.
class ChildProcess {
 public:
  enum class Fork : uint8_t {
    kPlain,
    /// Skips the handlers of pthread_atfork, which guard nothing in a process with one thread. ASan's take longer than
    /// most cases do.
    kWithoutHandlers,
    /// The child leads a process group, and all that it started ends with it: compilers have children of their own.
    kAsGroup,
  };

  /// Forks. The child calls `work`, which must not throw, and exits with the status that it returns.
  /// Throws HarnessError if no process can be started.
  explicit ChildProcess(const std::function<int()>& work, Fork how = Fork::kPlain);
  /// Takes over a child that Spawn started.
  explicit ChildProcess(pid_t pid) : pid_(pid) {}
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { Kill(); }

  /// Whether the child has ended, or does within `patience`.
  bool EndsWithin(std::chrono::milliseconds patience) const;

  void Signal(int signal) const;

  /// Both wait for the child to end, and may be called again.
  Termination Wait();
  Termination Kill();

  /// Gives the child up to a caller who will call WaitFor.
  pid_t Release() { return std::exchange(pid_, -1); }

 private:
  pid_t pid_ = -1;  ///< Negative once the child has been collected.
  bool leads_group_ = false;
  Termination ending_;
};

/// A function call in a child process, so that its crash is its own.
class ChildCall {
 public:
  struct Result {
    Termination ending{};
    std::string value{};                  ///< What the function returned, if `ending` is a success.
    std::optional<std::string> thrown{};  ///< The message of the exception that it threw.
  };

  explicit ChildCall(const std::function<std::string()>& function, ChildProcess::Fork how = ChildProcess::Fork::kPlain);

  ChildProcess& Process() { return process_; }

  /// Waits for the child to end.
  Result Finish();

 private:
  Descriptor value_ = Descriptor::MemoryFile();
  Descriptor thrown_ = Descriptor::MemoryFile();
  ChildProcess process_;
};

}  // namespace tilecheck

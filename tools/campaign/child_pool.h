// Runs functions in forked children, so that one operator's trouble is its own and a time limit can be enforced.
#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <optional>
#include <string>

#include "harness/files/scratch_folder.h"
#include "harness/isolation/descriptor.h"
#include "harness/isolation/subprocess.h"

namespace tilecheck {

using Seconds = std::chrono::duration<double>;

/// The most time that a command accepts for fuzzing.
constexpr Seconds kLongestBudget{1e8};

/// From now on, SIGINT and SIGTERM only make Interrupted() true. A second one ends the process.
void CatchInterrupts();
bool Interrupted();

/// `wanted`, or if that is 0, the number of cores that this process may use.
size_t JobCount(uint64_t wanted);

/// For a process with one thread. A child and all that it started end with the pool, or with this process.
class ChildPool {
 public:
  struct Finished {
    size_t tag = 0;
    std::string result{};  ///< What the function returned.
    std::string error{};   ///< If not empty, what it threw or how it died.
    Seconds time{};
  };

  ChildPool() = default;
  ChildPool(const ChildPool&) = delete;
  ChildPool& operator=(const ChildPool&) = delete;
  ~ChildPool();

  /// Throws HarnessError if no process can be started.
  void Start(size_t tag, Seconds limit, const std::function<std::string()>& work);

  size_t Running() const { return children_.size(); }

  /// The next child to end. Nothing if none is running, or once Interrupted().
  std::optional<Finished> Wait();

 private:
  using Clock = std::chrono::steady_clock;

  struct Child {
    size_t tag = 0;
    pid_t pid = 0;
    Seconds limit{};
    Clock::time_point start = Clock::now();
    Descriptor result = Descriptor::MemoryFile();
    ScratchFolder temporary;  ///< Its TMPDIR, since a killed child cannot tidy up.
  };

  std::list<Child> children_;
};

}  // namespace tilecheck

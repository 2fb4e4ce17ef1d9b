// Runs functions in forked children, so that one operator's trouble is its own and a time limit can be enforced.
#pragma once

#include <chrono>
#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "harness/files/scratch_folder.h"
#include "harness/isolation/child_process.h"
#include "harness/isolation/interrupt.h"

namespace tilecheck {

using Seconds = std::chrono::duration<double>;

/// The most time that a command accepts for fuzzing.
constexpr Seconds kLongestBudget{1e8};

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

  /// Throws HarnessError if no process can be started.
  void Start(size_t tag, Seconds limit, const std::function<std::string()>& work);

  size_t Running() const { return children_.size(); }

  /// The next child to end. Nothing if none is running, or once Interrupted().
  std::optional<Finished> Wait();

  /// For use once Interrupted(). Makes Interrupted() true in each child too, but not in the processes that it started,
  /// and returns the children that end within `patience`.
  std::vector<Finished> Interrupt(Seconds patience);

 private:
  /// A child that has ended or has run out of time, if there is one.
  std::optional<Finished> Collect();

  using Clock = std::chrono::steady_clock;

  struct Child {
    Child(size_t number, Seconds time_limit, const std::function<std::string()>& work);

    size_t tag;
    Seconds limit;
    Clock::time_point start = Clock::now();
    ScratchFolder temporary;  ///< Its TMPDIR, since a killed child cannot tidy up.
    ChildCall call;
  };

  std::list<Child> children_;
};

}  // namespace tilecheck

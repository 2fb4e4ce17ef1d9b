// The `tilecheck` side of a worker: a program, built per operator, that holds the operator's code and forks per case.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "harness/isolation/unset_values.h"
#include "harness/model/kernel_facts.h"
#include "harness/model/runner.h"

namespace tilecheck {

/// A worker program serves when this is its only argument.
constexpr const char* kWorkerFlag = "--tilecheck-worker";

struct Limits {
  std::chrono::milliseconds time_per_call{10000};  ///< Processor time, so that a busy machine raises no alarm.
  uint64_t memory_mib = 2048;
  bool show_output = false;                ///< Whether what the operator prints goes to our standard error.
  std::vector<std::string> environment{};  ///< NAME=value, for the worker.
  /// Folders of others' code. A fault there is marked as such.
  std::vector<std::filesystem::path> libraries{};
  uint8_t fresh_heap_byte = kUsualHeapByte;  ///< What new memory holds in a program with AddressSanitizer.
};

/// What a worker is asked to run cases on.
struct Target {
  std::string op_type{};
  PlatformProfile profile{};
  KernelFacts kernel{};
  LogLevel log_level = LogLevel::kError;
  std::chrono::milliseconds time_per_call = Limits{}.time_per_call;
  CallFacts calls{};
  std::string contract{};  ///< The encoded Contract if one counts. It rules out calls that a property makes up.

  TILECHECK_FIELDS(op_type, profile, kernel, log_level, time_per_call, calls, contract)
};

class WorkerLink;

/// Use it on the thread that made it. Every method throws HarnessError if the worker itself dies.
class Worker {
 public:
  /// Starts the program. If it dies before it answers, as from a static initialiser, the error has its output.
  Worker(const std::filesystem::path& program, const Limits& limits);
  /// For tests. Findings must come with their location, since there is no program to look addresses up in.
  explicit Worker(std::unique_ptr<WorkerLink> link);
  ~Worker();

  /// Every operator in the program, as it is on this chip family.
  std::vector<OpSignature> Describe(const std::string& family);

  /// Chooses the operator and profile for later calls. Returns why its kernel's keys cannot be known, or "".
  std::string Select(const Target& target);

  /// "file:line" where the selected operator's tiling function is registered.
  const std::string& TilingLocation() const;

  /// Runs one bound case in a fresh process. Findings have their location and function filled in.
  Outcome Run(const Case& bound_case, Depth depth = Depth::kThorough);

  /// As Run on each case, but quicker.
  std::vector<Outcome> RunEach(const std::vector<Case>& bound_cases);

  /// Runs bound cases one after another in one fresh process. The result is shorter if that process dies.
  std::vector<Outcome> RunInOrder(const std::vector<Case>& bound_cases, Depth depth = Depth::kThorough);

  /// Runs one bound case in a process that earlier calls of this method have used, which is many times faster than a
  /// fresh one. Confirm what it finds with Run.
  Outcome RunWarm(const Case& bound_case, Depth depth);

  /// As a quick RunWarm, in the patterned build, with another value for the variables that were never set.
  Outcome RunWithUnsetAs(const Case& bound_case, UnsetStandIn stand_in);

  /// Calls a job that is compiled into the worker (see tools/runners/worker/jobs.h) and returns its encoded answer.
  std::string RunJob(const std::string& name, const std::string& request);

  /// Fills in a finding's location and function from its stack: the first frame in the operator's own source.
  void Locate(Finding& finding);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tilecheck

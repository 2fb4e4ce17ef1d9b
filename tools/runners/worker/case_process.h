// A child of the worker that runs cases, so that the worker itself never runs operator code.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>

#include "harness/isolation/child_process.h"
#include "harness/isolation/descriptor.h"
#include "harness/isolation/unset_values.h"
#include "harness/model/runner.h"

namespace tilecheck {

class CaseProcess {
 public:
  /// Forks. Throws HarnessError if it cannot.
  CaseProcess(Runner& runner, std::chrono::milliseconds time_per_call);
  CaseProcess(const CaseProcess&) = delete;
  CaseProcess& operator=(const CaseProcess&) = delete;
  ~CaseProcess();

  /// False once a case has killed the process or may have damaged it.
  bool Usable() const { return usable_; }

  /// The death of the process is an outcome too.
  /// Throws HarnessError if the call is slow and the process is Interrupted().
  Outcome Run(const Case& bound_case, Depth depth, const std::optional<UnsetStandIn>& stand_in = {});

 private:
  bool AwaitAnswer(std::chrono::milliseconds patience);

  std::chrono::milliseconds time_per_call_;
  Descriptor socket_;
  std::optional<ChildProcess> child_;
  bool usable_ = true;
};

}  // namespace tilecheck

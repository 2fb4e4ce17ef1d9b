// The way by which a Worker reaches the operator's code. Unit tests put a fake one in place of a process.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "harness/isolation/protocol.h"
#include "harness/isolation/worker.h"

namespace tilecheck {

class WorkerLink {
 public:
  virtual ~WorkerLink() = default;

  /// Returns the encoded answer. Throws what the other side threw, or HarnessError if it is gone.
  virtual std::string Ask(const Request& request) = 0;
};

/// Starts a worker program. If it dies before it answers, as from a static initialiser, the error has its output.
/// Once Interrupted(), a job that it is running is told to finish early, and a slow call is given up.
std::unique_ptr<WorkerLink> StartWorkerProgram(const std::filesystem::path& program, const Limits& limits);

}  // namespace tilecheck

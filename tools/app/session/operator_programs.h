// Builds an operator for each chip that is asked for, and keeps a worker for each program.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "fuzzers/triage/knowledge.h"
#include "harness/contract/bound_contract.h"
#include "tools/app/session/backend.h"
#include "tools/app/session/build_clock.h"
#include "tools/app/session/operator_files.h"

namespace tilecheck {

/// The operator, built for one profile and ready to run.
struct Instance {
  PlatformProfile profile;
  BuiltOperator built;
  OpSignature signature;
  std::shared_ptr<Worker> worker;        ///< With this operator and profile selected, until the next Open.
  std::string why_keys_unknown;          ///< Empty if the kernel's keys are known.
  Target target;                         ///< What the worker was given.
  BoundContract contract{};              ///< The operator's file, together with what its program declares.
  std::optional<Knowledge> knowledge{};  ///< Set once it has been gathered.
};

/// The sources for a chip build, but register no tiling function for the operator.
class NoTilingFunction : public BuildError {
 public:
  explicit NoTilingFunction(const std::string& message) : BuildError("no tiling function", message) {}
};

/// What a worker may use. Throws InputError if `--timeout` or `--memory` is out of range.
Limits WorkerLimits(const OperatorFiles& files);

/// The written contract together with what the operator's program declares. The worker must have the operator selected.
/// Throws InputError if the contract does not fit the operator, or if no call keeps it.
BoundContract BindContract(const Contract& written, Worker& worker, const OpSignature& signature,
                           const PlatformProfile& profile);

class OperatorPrograms {
 public:
  /// Borrows both. Builds nothing yet. Throws as WorkerLimits does.
  OperatorPrograms(const OperatorFiles& files, Backend& backend);

  /// Builds on first use. `type` is empty if only the program can tell it. Throws BuildError, which may be
  /// NoTilingFunction, or InputError if the program lacks a type that the user named.
  Instance& Open(const std::string& type, const PlatformProfile& profile, Flavour flavour);

  /// The worker of an instance that is open, with that instance selected, and with this limit if it is the shorter one.
  Worker& Select(Instance& instance, std::chrono::milliseconds time_per_call = std::chrono::milliseconds::max());

  /// The kernel check of an instance that is open. It builds nothing until it is given a plan.
  KernelRunner& KernelOf(const Instance& instance);

  /// Builds, and starts no worker.
  BuiltOperator Build(const PlatformProfile& profile, Flavour flavour) const;

  BuildClock& Builds() { return builds_; }

  LogLevel log_level = LogLevel::kError;

 private:
  OpSignature SignatureIn(Worker& worker, const std::string& type, const PlatformProfile& profile,
                          const BuiltOperator& built) const;

  const OperatorFiles& files_;
  Backend& backend_;
  Limits limits_;
  BuildClock builds_;
  std::map<std::string, Instance> instances_;
  std::map<std::filesystem::path, std::shared_ptr<Worker>> workers_;
  std::map<std::string, std::unique_ptr<KernelRunner>> kernels_;
  std::map<const Worker*, std::pair<const Instance*, std::chrono::milliseconds>> selected_;
};

}  // namespace tilecheck

// The use case `check`: the gate, over one operator or a tree of them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/app/gate_run.h"

namespace tilecheck {

struct CheckRequest {
  RunSpec spec{};  ///< For every operator; it names no folder.
  std::vector<std::string> paths{};
  std::vector<std::string> excluded{};
  std::string changed_since{};
  std::string shard = "1/1";
  std::filesystem::path baseline_file{};  ///< Its entries are read into the settings here.
  GateSettings settings{};
  std::chrono::duration<double> time_limit{3600};  ///< For one operator, on top of its fuzzing time.
};

/// Checks each operator in a process of its own. `done` is told of each, in order, as soon as those before it are
/// done. Once Interrupted(), those under way report what they have found, and the rest are listed as not tested. Throws
/// InputError for a request that makes no sense.
RunReport Check(const CheckRequest& request, Backend& backend, const std::function<void(const OperatorResult&)>& done);

}  // namespace tilecheck

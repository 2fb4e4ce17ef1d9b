// The use case `gtest`: builds and runs existing GoogleTest tiling tests, and records their calls as cases.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/app/session/backend.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/run_report.h"
#include "tools/runners/gtest/test_report.h"

namespace tilecheck {

struct ExistingTestsRequest {
  RunSpec spec{};  ///< For every operator; it names no folder.
  std::vector<std::string> paths{};
  std::string record{};  ///< The file or folder that gets the calls; empty if they are not recorded.
  std::string filter = "*";
  bool drop_in = false;
  bool coverage = false;
};

/// `done` is told of each operator as soon as its tests have run. Throws InputError if there is no test to run.
std::vector<OperatorReport> RunExistingTests(const ExistingTestsRequest& request, Backend& backend,
                                             const std::function<void(const OperatorReport&)>& done);

RunStatus StatusOf(const std::vector<OperatorReport>& reports);

}  // namespace tilecheck

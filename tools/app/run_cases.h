// The use case `run`: runs cases with every check, and compares them with nothing.
#pragma once

#include <string>
#include <vector>

#include "tools/app/session/planned_case.h"
#include "tools/report/run_report.h"

namespace tilecheck {

struct CaseRun {
  PlannedCase planned;
  Outcome outcome;
};

struct CaseRuns {
  std::vector<CaseRun> cases{};
  std::vector<std::string> notes{};
  RunReport report{};
};

enum class NodeAttributes : uint8_t {
  kAll,
  kPrivateOnly,  ///< As the graph runtime builds a node that lacks one of its IR attributes.
};

/// Runs the cases with these names, or all if there are none. Throws InputError for a name that no case has.
CaseRuns RunCases(TestSubject& op, const std::vector<std::string>& names,
                  NodeAttributes attributes = NodeAttributes::kAll);

/// An SVG picture of what the kernel does under each of the plans. Throws InputError if the kernel check is turned off.
std::string DrawCases(TestSubject& op, const CaseRuns& runs);

}  // namespace tilecheck

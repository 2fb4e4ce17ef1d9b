// The use case `diff`: two builds of an operator, or two profiles, on the same inputs.
#pragma once

#include <string>
#include <vector>

#include "fuzzers/diff/differ.h"
#include "tools/app/session/backend.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/run_report.h"

namespace tilecheck {

struct DiffRequest {
  RunSpec spec{};              ///< Its folder is the earlier side's, and the rest describes the later side.
  std::string later_folder{};  ///< Empty for the same folder.
  std::string base{};          ///< Git revisions; empty for the files as they are.
  std::string head{};
  std::string base_profile{};
  std::string base_op_type{};
  uint64_t runs = 3000;
};

struct ChipDiff {
  std::string before;
  std::string after;
  DiffReport report;
};

struct DiffResult {
  std::vector<ChipDiff> chips{};
  /// A failed test for each chip on which the sides differ. Its findings are those of the later side, on the given
  /// cases and on the smallest case of each difference.
  RunReport report{};
};

/// Throws InputError if the two sides are the same, and BuildError.
DiffResult DiffOperators(const DiffRequest& request, Backend& backend);

}  // namespace tilecheck

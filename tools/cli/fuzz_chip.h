// One fuzzing run of one operator on one chip, with triage. It writes no files of the user's.
#pragma once

#include <functional>
#include <optional>

#include "fuzzers/target/fuzz_job.h"
#include "harness/files/finding_file.h"
#include "tools/coverage/line_coverage.h"
#include "tools/session/operator_session.h"

namespace tilecheck {

/// Called from another thread, about once a second.
using FuzzProgress = std::function<void(const std::string& profile, const FuzzCounts&)>;

struct ChipRun {
  std::string profile{};
  FuzzReport report{};
  std::vector<Reproducer> reproducers{};  ///< Confirmed and shrunk.
  size_t unconfirmed = 0;
  std::optional<uint64_t> declared_keys{};
  size_t seeds = 0;
  size_t corpus_size = 0;

  /// The cases that added coverage, seeds among them.
  std::vector<Case> Corpus() const;
};

/// `request.seeds` must be bound for this profile; the words and the progress file are filled in here.
/// Throws BuildError, or InputError if there is neither an OpDef nor a seed.
ChipRun FuzzChip(OperatorSession& session, const PlatformProfile& profile, FuzzRequest request,
                 const FuzzProgress& progress = {});

/// Builds the operator to count lines, runs the bound cases, and adds the lines of its tiling sources to `coverage`.
void AddLineCoverage(OperatorSession& session, const PlatformProfile& profile, const std::vector<Case>& bound_cases,
                     LineCoverage& coverage);

}  // namespace tilecheck

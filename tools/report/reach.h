// How much of an operator a search has reached.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "harness/model/fields.h"

namespace tilecheck {

struct SourceCoverage {
  std::string file{};
  uint64_t covered = 0;
  std::vector<uint64_t> uncovered{};  ///< Line numbers.

  TILECHECK_FIELDS(file, covered, uncovered)
};

/// What an accepted case of the corpus was given.
struct PlanPoint {
  uint64_t input_bytes = 0;
  uint64_t tiling_key = 0;
  uint64_t block_dim = 0;
};

/// What the corpus reaches in the sources as they were at the latest slice.
struct Reach {
  uint64_t edges = 0;
  std::set<uint64_t> tiling_keys{};
  uint64_t declared_keys = 0;  ///< 0 if the kernel's keys are not known.
  std::vector<SourceCoverage> sources{};
  std::vector<PlanPoint> plans{};
  std::vector<std::string> notes{};
  std::vector<uint64_t> missed_keys{};        ///< Those that the kernel tests for by number, and that no plan had.
  std::vector<std::string> missed_columns{};  ///< The OpDef's dtype columns of which no case was accepted.

  uint64_t CoveredLines() const;
  uint64_t TotalLines() const;

  TILECHECK_FIELDS(edges, tiling_keys, declared_keys, sources, plans, notes, missed_keys, missed_columns)
};

/// "78 of 80 lines, 4 tiling keys", or edges where no lines were counted.
std::string ToString(const Reach& reach);

/// One slice, or all the slices of a run that is over.
struct Progress {
  uint64_t run = 0;
  double seconds = 0;
  uint64_t executions = 0;
  uint64_t accepted = 0;
  uint64_t covered_lines = 0;
  uint64_t total_lines = 0;
};

}  // namespace tilecheck

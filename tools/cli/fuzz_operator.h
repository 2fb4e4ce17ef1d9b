// Fuzzes one operator on each of its chips: seeds and corpus in, confirmed findings and a larger corpus out.
#pragma once

#include "tools/cli/fuzz_chip.h"

namespace tilecheck {

struct FuzzSettings {
  std::filesystem::path out{};  ///< Gets the folders `findings` and `corpus`.
  double seconds = 0;           ///< Shared between the chips, like `runs`. 0 for no limit.
  uint64_t runs = 0;
  uint64_t seed = 0;
  std::vector<std::filesystem::path> case_files{};
  bool own_seeds = true;  ///< Whether the operator's own case files and TTK tables are seeds.
  bool minimise = false;  ///< Whether to keep only those stored cases that add coverage.
  bool coverage = false;
  FuzzProgress progress{};
};

struct FuzzResult {
  std::string op{};
  uint64_t seed = 0;
  std::vector<ChipRun> chips{};
  std::vector<FindingFile> findings{};  ///< Saved, and the most important first.
  LineCoverage coverage{};              ///< Of the tiling sources, by the corpus; empty unless asked for.
  std::vector<std::string> notes{};
  bool complete = true;  ///< False if a chip could not be fuzzed; the notes say why.

  ExitStatus Status() const;
};

/// Throws InputError for bad seeds, and BuildError if the operator builds for none of its chips.
FuzzResult FuzzOperator(OperatorSession& session, const FuzzSettings& settings);

}  // namespace tilecheck

// The use case `fuzz`: one operator on each of its chips. Seeds and a corpus go in; findings and a larger corpus come
// out.
#pragma once

#include <filesystem>
#include <optional>

#include "tools/app/search.h"

namespace tilecheck {

struct FuzzRun {
  RunSpec spec{};               ///< With no seed, a new one is drawn.
  std::filesystem::path out{};  ///< Gets the folders `findings` and `corpus`.
  SearchBudget budget{};        ///< Shared between the chips.
  /// For each chip, how long to build the variants of the kernel that the search has left. SearchRequest has a default.
  std::optional<std::chrono::duration<double>> build_time{};
  bool minimise = false;  ///< Whether to keep only those stored cases that add coverage.
  bool coverage = false;
};

/// Ctrl-C or SIGTERM after the build ends the search early, and loses nothing of it. Throws InputError for a request
/// that makes no sense and for bad seeds, and BuildError if the operator builds for none of its chips.
RunReport Fuzz(FuzzRun run, Backend& backend);

/// Creates the folder, before a long run would lose its results to a typing error. Throws InputError.
void PrepareOutFolder(const std::filesystem::path& out);

}  // namespace tilecheck

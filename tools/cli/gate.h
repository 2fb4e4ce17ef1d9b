// The gate on one operator: its cases against their goldens, and every check.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/cli/command.h"
#include "tools/session/operator_session.h"

namespace tilecheck {

struct GateSettings {
  std::vector<std::filesystem::path> case_files{};  ///< Empty for the operator's own.
  std::filesystem::path golden{};                   ///< Empty for the default folder.
  bool update = false;                              ///< Record goldens in place of comparing.
  bool prune = false;                               ///< With `update`, also remove goldens that have no case.
  uint64_t seed = 1;                                ///< Of the properties' cases, and of the fuzzer.
  uint64_t runs = 1000;                             ///< Cases per property and profile.
  std::filesystem::path out{};  ///< Where findings are saved. If empty, failed properties go to the cache.
  bool one_profile = false;     ///< `--profile` was given, so other profiles' goldens are not orphans.
};

enum class GoldenVerdict : uint8_t { kMatches, kDiffers, kMissing, kRecorded, kNone };

/// One case, or one property over many cases.
struct CaseReport {
  std::string name{};
  std::string profile{};
  Status status = Status::kAccepted;
  GoldenVerdict golden = GoldenVerdict::kMatches;
  std::filesystem::path golden_file{};
  std::vector<Difference> differences{};
  std::vector<Finding> findings{};
  std::string unsupported{};
  std::string details{};  ///< For a property: the smallest failing case and how to replay it, or why it gave up.
  ExitStatus verdict = ExitStatus::kClean;
};

/// A golden whose case is gone.
struct Orphan {
  std::filesystem::path file;
  std::string name;
};

struct GateReport {
  std::filesystem::path folder{};
  std::string op{};
  std::vector<CaseReport> cases{};
  std::vector<Orphan> orphans{};
  std::vector<std::string> notes{};
  std::string error{};  ///< Why the operator could not be checked.
  ExitStatus verdict = ExitStatus::kClean;
};

/// Writes only if `settings.update` is set, and then only after every case has run. Throws InputError or HarnessError.
GateReport RunGate(OperatorSession& session, const GateSettings& settings);

}  // namespace tilecheck

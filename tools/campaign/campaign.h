// One run of a campaign on this machine.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/campaign/scheduler.h"
#include "tools/campaign/store.h"

namespace tilecheck {

using ProgressListener = std::function<void(const std::string&)>;

struct SliceRequest {
  Seconds time{};
  uint64_t seed = 0;
  bool recheck = false;  ///< Whether to run the cases of the target's findings and of its baseline again.
};

/// Both functions are called in a child process. What they throw becomes the target's error.
struct Fuzzer {
  /// Returns why there is no tiling function to fuzz, or "" if there is one.
  std::function<std::string(const TargetState&)> build;
  std::function<SliceResult(const TargetState&, const SliceRequest&)> fuzz;
};

struct CampaignSettings {
  uint64_t run = 1;
  Seconds budget{};
  size_t jobs = 1;
  uint64_t seed = 0;
  ProgressListener progress{};
  ProgressListener headway = [](const std::string&) {};  ///< As Backend's.
};

/// Builds every target that has no error, then fuzzes them within the budget, saving each slice as it ends.
/// Returns early once Interrupted(). Throws HarnessError if it cannot save.
void RunLocally(std::vector<TargetState>& targets, const Store& store, const Fuzzer& fuzzer,
                const CampaignSettings& settings);

}  // namespace tilecheck

// A campaign's folder. docs/campaigns.md has the layout.
#pragma once

#include <filesystem>

#include "tools/campaign/target_state.h"

namespace tilecheck {

constexpr int64_t kCampaignVersion = 1;

struct RunRecord {
  uint64_t run = 0;  ///< Counts from 1.
  bool finished = true;
};

/// Every file is replaced in one step, and only after the files that it refers to, so a run may be killed anywhere.
/// Reading throws InputError that names the file; writing throws HarnessError.
class Store {
 public:
  explicit Store(const std::filesystem::path& folder) : folder_(std::filesystem::absolute(folder).lexically_normal()) {}

  const std::filesystem::path& Folder() const { return folder_; }

  RunRecord ReadRun() const;
  void WriteRun(const RunRecord& record) const;

  /// `target` with what is stored under its key, if anything is.
  TargetState Load(TargetState target) const;

  /// Also tells each finding where its file is.
  void Save(TargetState& target) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tilecheck

// The corpus on disk: case files named by their contents, so that two corpora merge by copying.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/model/signature.h"

namespace tilecheck {

/// The part of a corpus folder that is for one operator on one profile. Other operators' and profiles' cases stay.
class CorpusStore {
 public:
  /// Reads the folder, if it exists. Throws InputError, naming the file, if one is not a case file.
  CorpusStore(std::filesystem::path folder, const OpSignature& signature, std::string profile);

  /// Bound, without duplicates, the simplest first.
  const std::vector<Case>& Cases() const { return cases_; }
  /// How many stored cases no longer fit the operator's signature. They stay in their files.
  size_t Outdated() const { return outdated_; }

  /// Stores those of the cases that are not stored yet, and returns how many it has in all.
  size_t Add(const std::vector<Case>& cases) const;
  /// Stores these in place of the files that were read whole.
  void Replace(const std::vector<Case>& cases) const;

 private:
  std::filesystem::path Write(std::vector<Case> cases) const;

  std::filesystem::path folder_;
  std::string op_;
  std::string profile_;
  std::vector<Case> cases_;
  std::vector<std::filesystem::path> files_read_whole_;
  size_t outdated_ = 0;
};

/// The case without what only goldens and reports use, so that equal inputs compare equal.
Case AsSeed(Case test_case);

}  // namespace tilecheck

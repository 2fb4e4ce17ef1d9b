// Which operators the changes since a git revision can affect. Whatever a check reads counts as its input.
#pragma once

#include <string>
#include <vector>

#include "tools/app/selection.h"
#include "tools/build/changes/change_reach.h"

namespace tilecheck {

class ChangedOperators {
 public:
  /// `golden` and `baseline` are the flags' values.
  ChangedOperators(std::string revision, std::filesystem::path golden, std::filesystem::path baseline)
      : revision_(std::move(revision)), golden_(std::move(golden)), baseline_(std::move(baseline)) {}

  /// Builds nothing. True also if the operator's files cannot be read, so that checking it reports that. Throws
  /// InputError if git does not know the revision.
  bool Contains(const SelectedOperator& selected);

 private:
  /// The files and folders that checking the operator reads, apart from its sources.
  std::vector<std::filesystem::path> DataOf(const OperatorFiles& files) const;

  std::string revision_;
  std::filesystem::path golden_;
  std::filesystem::path baseline_;
  std::map<std::filesystem::path, ChangeReach> work_trees_;
};

}  // namespace tilecheck

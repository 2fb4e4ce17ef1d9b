// The use case `add`: appends a case to a case file and records its golden.
#pragma once

#include <string>
#include <vector>

#include "tools/app/run_cases.h"

namespace tilecheck {

struct AddRequest {
  std::vector<std::string> words{};  ///< NAME=VALUE each.
  std::string name{};                ///< Empty for the next free one.
  std::string case_file{};           ///< Empty for the operator's own.
  std::string golden{};              ///< Empty for the default folder.
};

struct AddedCase {
  CaseRun run;
  std::filesystem::path golden_file;  ///< Empty if the case crashed, since a crash has no golden.
  RunReport report;
};

/// Throws InputError, and changes no file, if the case cannot be run.
AddedCase AddCase(TestSubject& op, const AddRequest& request);

}  // namespace tilecheck

// The use case `init`: writes an operator's first cases, one for each tiling key that fuzzing reaches, and a property
// file.
#pragma once

#include <chrono>
#include <vector>

#include "tools/session/test_subject.h"

namespace tilecheck {

struct FirstFiles {
  std::string op{};
  std::vector<uint64_t> tiling_keys{};
  std::filesystem::path cases{};
  std::filesystem::path properties{};  ///< Empty if the operator has some already.
};

/// Searches for `time`, and writes into `out`, or if that is empty, where the operator's files belong. Throws
/// InputError if the case file exists, and HarnessError if the operator accepts nothing.
FirstFiles WriteFirstFiles(TestSubject& op, const std::filesystem::path& out, std::chrono::duration<double> time);

}  // namespace tilecheck

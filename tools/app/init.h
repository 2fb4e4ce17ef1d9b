// The use case `init`: writes an operator's first cases, one for each tiling key that fuzzing reaches, and a property
// file.
#pragma once

#include <chrono>
#include <vector>

#include "tools/app/session/test_subject.h"

namespace tilecheck {

struct FirstFiles {
  std::string op{};
  std::vector<uint64_t> tiling_keys{};
  std::filesystem::path cases{};
  std::filesystem::path properties{};  ///< Empty if the operator has some already.
  std::filesystem::path
      project{};  ///< A new project file, if the operator had none and the files went into its folder.
};

struct FirstAdapter {
  std::filesystem::path file{};
  std::string function{};  ///< The one that it calls.
  bool is_complete = false;
};

/// Drafts an adapter into `out`, or into the folder, if the folder holds no operator as it is; else does nothing.
/// Throws InputError if the file exists, or there is nothing to adapt.
std::optional<FirstAdapter> WriteFirstAdapter(const std::filesystem::path& folder, const std::filesystem::path& out);

/// Searches for `time`, and writes into `out`, or if that is empty, where the operator's files belong. Throws
/// InputError if the case file exists, and HarnessError if the operator accepts nothing.
FirstFiles WriteFirstFiles(TestSubject& op, const std::filesystem::path& out, std::chrono::duration<double> time);

}  // namespace tilecheck

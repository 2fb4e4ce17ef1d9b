// Remembers what a variant came to, so that a later run need not even preprocess a kernel that has not changed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "tools/build/host/source_tree.h"
#include "tools/build/kernel/kernel_source.h"
#include "tools/build/kernel/variant.h"

namespace tilecheck {

struct BuiltKernel {
  std::filesystem::path library{};  ///< Empty if the variant is skipped.
  std::string why_skipped{};
  std::string entry_location{};
  size_t parameter_count = 0;
  bool not_covered = false;  ///< It is skipped because the model does not cover its kind, and not for a failure.
  bool uses_formats = true;  ///< Whether its source mentions the macro of a format.
};

/// The record is named after all that decides how the variant is compiled, and holds a stamp of each file that was
/// read.
class KnownVariant {
 public:
  KnownVariant(const KernelSource& source, const KernelVariant& variant);

  /// What was remembered, unless any of its files has changed.
  std::optional<BuiltKernel> Recall() const;

  /// Takes the files that the preprocessor has read.
  void NoteInputs(const Paths& files_read);
  /// Does nothing unless the inputs have been noted, and none of them was being written at that time.
  void Remember(const BuiltKernel& built);

 private:
  std::filesystem::path cache_;
  std::filesystem::path entry_;  // Empty if the source has no `trees_state`.
  std::filesystem::file_time_type begun_ = std::filesystem::file_time_type::clock::now();
  Paths include_folders_;
  Stamps inputs_;
};

}  // namespace tilecheck

// Remembers what a variant came to, so that a later run need not even preprocess a kernel that has not changed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "fakers/device/machine/launch.h"
#include "tools/build/host/source_tree.h"
#include "tools/build/kernel/kernel_source.h"
#include "tools/build/kernel/variant.h"

namespace tilecheck {

struct BuiltKernel {
  /// Each is empty if the launch has no such cores, or the variant is skipped.
  std::string vector_library{};
  std::string cube_library{};
  device::CoreMix mix{};
  std::string why_skipped{};
  std::string entry_location{};
  uint64_t parameter_count = 0;
  bool not_covered = false;  ///< It is skipped because the model does not cover its kind, and not for a failure.
  bool uses_formats = true;  ///< Whether its source mentions the macro of a format.

  bool IsUsable() const { return !vector_library.empty() || !cube_library.empty(); }

  TILECHECK_FIELDS(vector_library, cube_library, mix, why_skipped, entry_location, parameter_count, not_covered,
                   uses_formats)
};

/// The record is named after all that decides how the variant is compiled, and holds a stamp of each file that was
/// read.
class KnownVariant {
 public:
  KnownVariant(const KernelSource& source, const KernelVariant& variant);

  /// What was remembered, unless any of its files has changed.
  std::optional<BuiltKernel> Recall() const;

  /// Adds the files that the preprocessor has read.
  void NoteInputs(const Paths& files_read);
  /// Does nothing unless the inputs have been noted, and none of them was being written at that time.
  void Remember(const BuiltKernel& built);

 private:
  std::filesystem::path cache_;
  std::filesystem::path entry_;  // Empty if the source has no `trees_state`.
  std::filesystem::file_time_type begun_ = std::filesystem::file_time_type::clock::now();
  Paths include_folders_;
  Stamps inputs_;
  bool has_unsettled_input_ = false;
};

}  // namespace tilecheck

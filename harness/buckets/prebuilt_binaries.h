// An operator's `binary.json`: the binaries that its package ships, so that nothing is compiled at run time.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "harness/model/case.h"

namespace tilecheck {

class PrebuiltBinaries {
 public:
  /// Reads the operator's file in `op_host/config/FAMILY`; nothing if it has none. Throws InputError for a broken one.
  static std::optional<PrebuiltBinaries> Find(const std::filesystem::path& operator_folder, const std::string& op_type,
                                              const std::string& family);

  /// The `bin_filename` of the first binary that serves a case whose outputs are complete. One that lists a
  /// `simplified_key` is matched by `custom_key`, if that is given; any other by dtypes, formats and fixed attributes.
  std::optional<std::string> Serving(const Case& bound_case, const std::string& custom_key = "") const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

}  // namespace tilecheck

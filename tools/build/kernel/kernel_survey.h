// What CANN's build must know of a kernel before it can compile it for one key: its entry, the entry's template
// arguments, its tiling struct, and the cores that it runs on. All are read from the preprocessed text, in which the
// macros of fakers/device/common/declarations.h have left marks.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fakers/device/machine/launch.h"

namespace tilecheck {

struct KernelSurvey {
  std::string entry{};  ///< Its name, with template arguments if it takes any.
  std::string entry_location{};
  size_t parameter_count = 0;
  std::string tiling_struct{};  ///< The one that the kernel registers for the key; empty if it leaves that to the host.
  std::optional<device::CoreMix> mix{};  ///< What its task type launches. A kernel need not declare one.
  std::optional<uint64_t> first_key{};   ///< The first that it tests with TILING_KEY_IS.
  /// The files that have a name of the cube unit's calls, and those that have one of HCCL's.
  std::set<std::filesystem::path> files_naming_cube{};
  std::set<std::filesystem::path> files_naming_hccl{};
  std::set<std::string> names_used{};
  std::set<std::string> structs_defined{};
};

/// `likely_names` are what the entry may be called, the likeliest first. Throws KernelSkipped if there is no entry, or
/// no kernel has the key.
KernelSurvey SurveyKernel(const std::string& preprocessed, uint64_t key, const std::vector<std::string>& likely_names);

/// For a kernel that is launched directly. `entry` is its name with any namespaces and template arguments.
KernelSurvey SurveyDirectKernel(const std::string& preprocessed, const std::string& entry);

/// "add" for "ns::add<half>".
std::string PlainKernelName(const std::string& entry);

}  // namespace tilecheck

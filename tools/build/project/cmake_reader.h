// Works through a project's CMake files as CMake would with its default options, to learn how one operator is compiled.
// It only reads: commands that would run, download or write anything are passed over, as are those it does not know.
#pragma once

#include "tools/build/project/cmake_targets.h"
#include "tools/build/project/cmake_values.h"
#include "tools/build/project/kernel_options.h"
#include "tools/build/project/passed_over.h"

namespace tilecheck {

struct CMakeProject {
  CMakeTargets targets;
  std::vector<std::string> folder_flags;  ///< Those that hold for every target in the operator's folder.
  std::vector<KernelOptionsCommand> kernel_options;
  std::vector<PassedOverCommand> passed_over;  ///< Only those that may define a macro.
};

/// Which of the folders on the way down to the operator's `op_host` and `op_kernel` are read.
enum class CMakeFolders : uint8_t {
  kAll,  ///< Also those that no `add_subdirectory` is seen to lead to.
  kOnlyAdded,
};

/// Starts at `top`, and enters no other operator's folder. `presets` are as given to `cmake -D`.
CMakeProject ReadCMakeProject(const std::filesystem::path& top, const std::filesystem::path& operator_folder,
                              const CMakeVariables& presets, CMakeFolders folders = CMakeFolders::kAll);

}  // namespace tilecheck

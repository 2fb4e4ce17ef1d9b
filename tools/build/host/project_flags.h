// What the project's own build gives the compiler: definitions, include folders and forced includes. Its other flags
// concern code generation, which is tilecheck's to choose.
#pragma once

#include "tools/build/host/builder.h"
#include "tools/build/host/source_tree.h"
#include "tools/build/project/cmake_reader.h"
#include "tools/build/project/compile_commands.h"

namespace tilecheck {

struct SourceFlags {
  std::vector<std::string> definitions{};  ///< `NAME` or `NAME=VALUE`.
  Paths include_folders{};                 ///< In their order. Some may not exist.
  Paths forced_includes{};
};

enum class BuildPurpose : uint8_t { kProduct, kTests };

class ProjectFlags {
 public:
  /// Has no flags for any source.
  ProjectFlags() = default;
  /// Reads the CMake files around the operator. If `compile_commands` is not empty, host sources follow that instead.
  ProjectFlags(const OperatorFolder& op, const std::string& family, BuildPurpose purpose,
               const std::filesystem::path& compile_commands);

  /// A source that the build does not list gets the flags of the nearest that it does, or those of the tiling target.
  SourceFlags For(const std::filesystem::path& source) const;

  /// The -D, -I and -include of the operator's kernel. `source` is its file if the project compiles that by name.
  std::vector<std::string> ForKernel(const std::string& op_type, const std::filesystem::path& source = {}) const;

  /// The commands that may define macros, and whose effect is not known.
  const std::vector<PassedOverCommand>& PassedOver() const { return cmake_.passed_over; }
  bool FollowsCompileCommands() const { return !commands_.empty(); }

 private:
  std::vector<std::string> CMakeFlagsFor(const std::filesystem::path& source) const;

  std::filesystem::path operator_;
  std::filesystem::path root_;
  std::string family_;
  CMakeProject cmake_;
  std::vector<CompileCommand> commands_;
};

}  // namespace tilecheck

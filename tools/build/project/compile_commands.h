// `compile_commands.json`, in which a build system lists how it compiles each source.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tilecheck {

struct CompileCommand {
  std::filesystem::path source;  ///< Absolute.
  std::filesystem::path folder;  ///< Where the relative paths of its words start.
  std::vector<std::string> words;
};

/// Throws InputError that names the file and the entry.
std::vector<CompileCommand> ReadCompileCommands(const std::filesystem::path& file);

}  // namespace tilecheck

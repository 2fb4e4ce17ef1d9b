#include "tools/build/host/unapplied_definitions.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/build/host/compiler_flags.h"

namespace tilecheck {

std::string WhyDefinitionsAreUnknown(const ProjectFlags& project, const CompiledCode& code, SourceLibrary& library) {
  const std::set<std::string> settled = NamedMacros(code.flags);
  for (const PassedOverCommand& command : project.PassedOver()) {
    const auto is_its_header = [&](const AbsentHeader& absent) {
      return std::filesystem::path(absent.name).filename() == command.header;
    };
    if (!command.header.empty() && std::ranges::none_of(code.absent, is_its_header)) continue;
    for (const std::string& macro : command.macros) {
      if (settled.contains(macro)) continue;
      const auto user =
          std::ranges::find_if(code.files, [&](const auto& file) { return library.File(file).Mentions(macro); });
      if (user == code.files.end()) continue;
      return fmt::format(
          "{0}: tilecheck does not carry out this CMake command, {1}. It may define {2}, which {3} uses.\n"
          "Name the build's compile_commands.json with --compile-commands, or pass -D {2}=VALUE. If the build does not "
          "define it, add \"-U{2}\" to the flags of tilecheck.json.",
          command.place, command.name, macro, user->string());
    }
  }
  return "";
}

}  // namespace tilecheck

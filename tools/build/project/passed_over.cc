#include "tools/build/project/passed_over.h"

#include <algorithm>

#include "harness/files/cpp_text/scanner.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

std::string LeadingName(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, IsWordCharacter)};
}

/// The `-D` of these is CMake's own, or belongs to a program that is not the operator.
bool CannotReachCompiler(const std::string& name, std::span<const std::string> words) {
  if (name.starts_with("add_custom_")) {
    return std::ranges::none_of(
        words, [](const std::string& word) { return word.ends_with(".cpp") || word.ends_with(".asc"); });
  }
  return name == "message" || name == "execute_process" || name == "add_test" || name == "try_compile" ||
         name.starts_with("check_") || name.starts_with("externalproject_") || name.starts_with("fetchcontent_");
}

std::set<std::string> MacrosOfTemplate(const std::filesystem::path& file) {
  std::set<std::string> macros;
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file, absent)) return macros;
  for (const std::string& line : Split(ReadFile(file), '\n')) {
    const std::vector<std::string> words = Split(line, ' ');
    const bool defines = words[0] == "#define" || words[0].starts_with("#cmakedefine");
    if (defines && words.size() > 1) macros.insert(LeadingName(words[1]));
  }
  return macros;
}

}  // namespace

PassedOverCommand MacrosOfCommand(const std::string& name, std::span<const std::string> words,
                                  const std::filesystem::path& folder) {
  PassedOverCommand command{.name = name};
  if (name == "configure_file" && words.size() > 1) {
    command.macros = MacrosOfTemplate(folder / words[0]);
    command.header = std::filesystem::path(words[1]).filename();
    // The name may come from a variable that is not known here.
    if (command.header.empty()) command.header = std::filesystem::path(words[0]).stem();
  } else if (!CannotReachCompiler(name, words)) {
    // These take bare names. The first word of a command for a target is the target.
    const bool takes_names = name.ends_with("compile_definitions");
    for (size_t i = 0; i < words.size(); ++i) {
      for (const std::string& flag : Split(words[i], ' ')) {
        if (flag.starts_with("-D")) command.macros.insert(LeadingName(std::string_view(flag).substr(2)));
      }
      if (takes_names && (i > 0 || name.starts_with("add_"))) command.macros.insert(LeadingName(words[i]));
    }
  }
  for (const char* no_macro : {"", "PRIVATE", "PUBLIC", "INTERFACE"}) command.macros.erase(no_macro);
  return command;
}

}  // namespace tilecheck

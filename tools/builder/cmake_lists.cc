#include "tools/builder/cmake_lists.h"

#include <algorithm>

#include "harness/files/text_file.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

using Words = std::vector<std::string>;

/// Each command as its name followed by its arguments.
std::vector<Words> Commands(std::string_view text) {
  std::vector<Words> commands(1);
  for (size_t at = 0; at < text.size();) {
    size_t end = at + 1;
    if (text[at] == '#') {
      end = text.find('\n', at);
    } else if (text.substr(at).starts_with("\xEF\xBB\xBF")) {
      end = at + 3;  // Each of the files that were joined may have one.
    } else if (text[at] == ')') {
      commands.emplace_back();
    } else if (text[at] == '"') {
      end = std::min(text.find('"', at + 1), text.size()) + 1;
      commands.back().emplace_back(text.substr(at + 1, end - at - 2));
    } else if (text.substr(at, 1).find_first_of(" \t\r\n(;") != 0) {
      end = text.find_first_of(" \t\r\n();#", at);
      commands.back().emplace_back(text.substr(at, end - at));
    }
    at = end;
  }
  return commands;
}

bool IsKeyword(const std::string& word) {
  return !word.empty() && word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string::npos;
}

}  // namespace

CMakeFacts ParseCMakeFacts(std::string_view text) {
  CMakeFacts facts;
  std::map<std::string, Words> variables;
  for (const Words& command : Commands(text)) {
    if (command.size() > 1 && Lowercase(command[0]) == "set") {
      variables["${" + command[1] + "}"] = Words(command.begin() + 2, command.end());
      continue;
    }
    std::map<std::string, Words> lists;
    Words* list = &lists[""];
    for (const std::string& word : command) {
      if (IsKeyword(word)) {
        list = &lists[word];
      } else if (const auto variable = variables.find(word); variable != variables.end()) {
        list->insert(list->end(), variable->second.begin(), variable->second.end());
      } else {
        list->push_back(word);
      }
    }
    const Words& families = lists["COMPUTE_UNIT"];
    const Words& folders = lists["TILING_DIR"];
    for (size_t i = 0; i < std::min(families.size(), folders.size()); ++i) {
      facts.tiling_folders[Lowercase(families[i])] = folders[i];
    }
    std::ranges::copy(lists["DEPENDENCIES"], std::back_inserter(facts.dependencies));
  }
  return facts;
}

CMakeFacts ReadCMakeFacts(const std::filesystem::path& operator_folder) {
  std::string text;
  for (const char* name : {"CMakeLists.txt", "op_host/CMakeLists.txt"}) {
    if (std::filesystem::is_regular_file(operator_folder / name)) text += ReadFile(operator_folder / name) + "\n";
  }
  return ParseCMakeFacts(text);
}

}  // namespace tilecheck

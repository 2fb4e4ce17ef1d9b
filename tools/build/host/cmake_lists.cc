#include "tools/build/host/cmake_lists.h"

#include <algorithm>

#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "tools/build/project/cmake_script.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

using Words = std::vector<std::string>;

bool IsKeyword(const std::string& word) {
  return !word.empty() && word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string::npos;
}

void AddPairs(const Words& families, const Words& folders, std::map<std::string, std::string>& by_family) {
  for (size_t i = 0; i < std::min(families.size(), folders.size()); ++i) by_family[Lowercase(families[i])] = folders[i];
}

GeneratedAclnn AclnnOf(const std::string& command, const Words& words, const Words& aclnn_types) {
  const auto has = [](const Words& list, const char* word) { return std::ranges::count(list, word) != 0; };
  // The first two are the commands of msopgen projects, old and new.
  if (command == "opbuild" || command == "npu_op_code_gen" || has(aclnn_types, "aclnn") ||
      has(words, "op_host_aclnn")) {
    return GeneratedAclnn::kPublic;
  }
  return has(aclnn_types, "aclnn_inner") || has(words, "op_host_aclnnInner") ? GeneratedAclnn::kInner
                                                                             : GeneratedAclnn::kNone;
}

std::string ListsIn(const fs::path& folder) {
  const fs::path file = folder / "CMakeLists.txt";
  return fs::is_regular_file(file) ? ReadFile(file) + "\n" : "";
}

/// The project's top file is long, and is asked about for every operator and chip. The answers are kept by the file's
/// text and not by its path, so that an edited file is never answered from memory.
const CMakeFacts& FactsOfText(const std::string& text) {
  thread_local std::map<std::string, CMakeFacts> known;
  auto found = known.find(text);
  if (found == known.end()) found = known.emplace(text, ParseCMakeFacts(text)).first;
  return found->second;
}

}  // namespace

CMakeFacts ParseCMakeFacts(std::string_view text) {
  CMakeFacts facts;
  std::map<std::string, Words> variables;
  Words list_before;
  for (const CMakeCommand& command : ParseCMake(text)) {
    Words words;
    for (const CMakeArgument& word : command.arguments) {
      // An empty word holds its place in a list, as that of a chip which has no folder of its own.
      const auto variable = variables.find(word.text);
      const Words items = word.text.empty() ? Words{""} : Split(word.text, ';');
      std::ranges::copy(variable != variables.end() ? variable->second : items, std::back_inserter(words));
    }
    facts.starts_project |= command.name == "project";
    if (command.name == "set" && !words.empty()) {
      const Words list(words.begin() + 1, words.end());
      variables["${" + words[0] + "}"] = list;
      const auto is_arch = [](const std::string& word) { return word.starts_with("arch"); };
      if (list.size() == list_before.size() && std::ranges::all_of(list, is_arch))
        AddPairs(list_before, list, facts.arch_folders);
      list_before = list;
      continue;
    }
    std::map<std::string, Words> lists;
    Words* list = &lists[""];
    for (const std::string& word : words) {
      if (IsKeyword(word)) {
        list = &lists[word];
      } else {
        list->push_back(word);
      }
    }
    AddPairs(lists["COMPUTE_UNIT"], lists["TILING_DIR"], facts.tiling_folders);
    std::ranges::copy(lists["DEPENDENCIES"], std::back_inserter(facts.dependencies));
    facts.aclnn = std::max(facts.aclnn, AclnnOf(command.name, words, lists["ACLNNTYPE"]));
  }
  return facts;
}

CMakeFacts ReadCMakeFacts(const fs::path& operator_folder) {
  const bool lies_in_host = operator_folder.parent_path().filename() == "op_host";
  return FactsOfText(ListsIn(operator_folder) +
                     ListsIn(lies_in_host ? operator_folder.parent_path() : operator_folder / "op_host"));
}

fs::path CMakeTop(const fs::path& operator_folder, const fs::path& root) {
  fs::path highest = operator_folder;
  for (fs::path folder = operator_folder; folder != folder.parent_path(); folder = folder.parent_path()) {
    const std::string text = ListsIn(folder);
    if (FactsOfText(text).starts_project) return folder;
    if (!text.empty()) highest = folder;
    if (folder == root) break;
  }
  return highest;
}

}  // namespace tilecheck

#include "tools/build/project/cmake_targets.h"

#include <algorithm>
#include <set>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) != 0;
}

/// The command of CMake's own that does what this one of the toolkit, or of pybind11, does.
std::string StandardCommand(const std::string& name) {
  if (IsOneOf(name, {"ascendc_library", "ascendc_fatbin_library", "pybind11_add_module", "python_add_library",
                     "python3_add_library"})) {
    return "add_library";
  }
  if (IsOneOf(name, {"ascendc_compile_definitions", "ascendc_compile_options", "ascendc_include_directories"})) {
    return "target" + name.substr(name.find('_'));
  }
  return name;
}

/// An item of a command such as `target_include_directories`, or of the property of such a name, as compiler flags.
std::vector<std::string> AsFlags(const std::string& command, const std::string& item, const fs::path& folder) {
  if (command.ends_with("include_directories")) return {"-I" + (folder / item).string()};
  if (command.ends_with("compile_definitions")) return {item.starts_with("-D") ? item : "-D" + item};
  if (command == "remove_definitions" && item.starts_with("-D")) return {"-U" + item.substr(2, item.find('=') - 2)};
  if (item.starts_with("SHELL:")) return Split(item.substr(item.find(':') + 1), ' ');
  return command == "compile_flags" || command == "add_definitions" ? Split(item, ' ') : std::vector{item};
}

bool IsFlagsProperty(const std::string& word) {
  const std::string_view name = std::string_view(word).substr(word.starts_with("INTERFACE_") ? word.find('_') + 1 : 0);
  return IsOneOf(name, {"COMPILE_DEFINITIONS", "COMPILE_OPTIONS", "COMPILE_FLAGS", "INCLUDE_DIRECTORIES"});
}

/// The values of a list are words of their own by now, so the next property is told by its name.
bool EndsPropertyValue(const std::string& word) {
  return IsFlagsProperty(word) || word.starts_with("INTERFACE_") || word.starts_with("IMPORTED_") ||
         word.starts_with("LINK_") || word.starts_with("CXX_") || word.ends_with("_OUTPUT_DIRECTORY") ||
         IsOneOf(word, {"OUTPUT_NAME", "POSITION_INDEPENDENT_CODE", "PREFIX", "SUFFIX", "LANGUAGE", "GENERATED"});
}

}  // namespace

bool CMakeTargets::Apply(const std::string& name, Words words, const fs::path& folder,
                         std::vector<std::string>& folder_flags) {
  const std::string command = StandardCommand(name);
  if (IsOneOf(command,
              {"set_property", "set_target_properties", "set_source_files_properties", "set_directory_properties"})) {
    SetProperties(command, words, folder, folder_flags);
    return true;
  }
  if (!IsOneOf(command, {"add_library", "add_executable", "target_sources", "target_link_libraries",
                         "target_include_directories", "target_compile_definitions", "target_compile_options",
                         "include_directories", "add_definitions", "remove_definitions", "add_compile_definitions",
                         "add_compile_options"})) {
    return false;
  }
  if (words.empty()) return true;
  AddItems(command, words, folder, folder_flags);
  if (name.starts_with("ascendc_") && command == "add_library") targets_[words[0]].is_kernel = true;
  return true;
}

void CMakeTargets::AddItems(const std::string& command, Words words, const fs::path& folder,
                            std::vector<std::string>& folder_flags) {
  const bool declares = command == "add_library" || command == "add_executable";
  const bool adds_sources = declares || command == "target_sources";
  CMakeTarget* target = declares || command.starts_with("target_") ? &targets_[words[0]] : nullptr;
  if (declares) declared_.push_back(words[0]);
  if (target != nullptr) target->folders.push_back(folder);

  std::string reach = command == "target_link_libraries" ? "PUBLIC" : "PRIVATE";
  bool in_front = false;
  std::vector<std::string> own;
  for (const std::string& item : words.subspan(target != nullptr ? 1 : 0)) {
    if (item == "PRIVATE" || item == "PUBLIC" || item == "INTERFACE") {
      reach = item;
    } else if (item == "BEFORE" || item == "AFTER" || item == "SYSTEM") {
      in_front |= item == "BEFORE";
    } else if (adds_sources) {
      target->sources.push_back((folder / item).lexically_normal());
    } else if (command == "target_link_libraries") {
      if (reach != "INTERFACE") target->own.links.push_back(item);
      if (reach != "PRIVATE") target->for_users.links.push_back(item);
    } else {
      for (const std::string& flag : AsFlags(command, item, folder)) {
        if (reach != "INTERFACE") own.push_back(flag);
        if (reach != "PRIVATE" && target != nullptr) target->for_users.flags.push_back(flag);
      }
    }
  }
  std::vector<std::string>& flags = target != nullptr ? target->own.flags : folder_flags;
  flags.insert(in_front ? flags.begin() : flags.end(), own.begin(), own.end());
}

// Each command lists what it is about, then the word PROPERTY or PROPERTIES, and then names with their values. A value
// is added to what is there. CMake would replace that, but a project that means to has seldom set anything before, and
// one that has reads the old value first.
void CMakeTargets::SetProperties(const std::string& command, Words words, const fs::path& folder,
                                 std::vector<std::string>& folder_flags) {
  const auto keyword = std::ranges::find_if(words, [](const std::string& word) { return word.starts_with("PROPERT"); });
  if (keyword == words.end()) return;
  const std::string kind = command == "set_property" ? Lowercase(words[0]) : Split(command, '_')[1];
  const Words subjects(words.begin() + (command == "set_property" && keyword != words.begin() ? 1 : 0), keyword);
  std::string property;
  for (const std::string& word : Words(keyword + 1, words.end())) {
    if (EndsPropertyValue(word)) {
      property = IsFlagsProperty(word) ? Lowercase(word) : "";
      continue;
    }
    if (property.empty()) continue;
    const auto add_to = [&](std::vector<std::string>& flags) {
      std::ranges::copy(AsFlags(property, word, folder), std::back_inserter(flags));
    };
    if (kind == "directory") add_to(folder_flags);
    for (const std::string& subject : subjects) {
      if (subject.starts_with("APPEND")) continue;
      if (kind == "source") add_to(source_flags_[(folder / subject).lexically_normal()]);
      if (kind != "target") continue;
      CMakeTarget& target = targets_[subject];
      add_to(property.starts_with("interface_") ? target.for_users.flags : target.own.flags);
    }
  }
}

std::vector<std::string> CMakeTargets::FlagsOfSource(const fs::path& source) const {
  const auto found = source_flags_.find(source);
  return found != source_flags_.end() ? found->second : std::vector<std::string>{};
}

bool CMakeTargets::IsDeclared(const std::string& name) const { return std::ranges::count(declared_, name) != 0; }

std::vector<std::string> CMakeTargets::FlagsOf(const CMakeTarget& target) const {
  std::vector<std::string> flags;
  std::set<std::string> seen;
  std::vector<const CMakeUsage*> usages = {&target.own};
  for (size_t i = 0; i < usages.size(); ++i) {
    flags.insert(flags.end(), usages[i]->flags.begin(), usages[i]->flags.end());
    for (const std::string& link : usages[i]->links) {
      const auto found = targets_.find(link);
      if (found != targets_.end() && seen.insert(link).second) usages.push_back(&found->second.for_users);
    }
  }
  return flags;
}

}  // namespace tilecheck

#include "tools/build/project/cmake_targets.h"

#include <algorithm>
#include <set>

#include "harness/model/names.h"
#include "tools/build/project/cmake_values.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

/// An item of a command such as `target_include_directories` or `add_definitions`, as a flag of the compiler.
std::string AsFlag(const std::string& command, const std::string& item, const fs::path& folder) {
  if (command.ends_with("include_directories")) return "-I" + (folder / item).string();
  if (command.ends_with("compile_definitions") && !item.starts_with("-D")) return "-D" + item;
  return item;
}

bool SetsFlags(const std::string& command) {
  return command.ends_with("include_directories") || command.ends_with("_definitions") ||
         command.ends_with("compile_options");
}

}  // namespace

void CMakeTargets::Apply(const std::string& name, std::span<const std::string> words, const fs::path& folder,
                         std::vector<std::string>& folder_flags) {
  const bool declares = name == "add_library" || name == "add_executable";
  const bool adds_sources = declares || name == "target_sources";
  if (words.empty() || !(adds_sources || SetsFlags(name) || name == "target_link_libraries")) return;
  CMakeTarget* target = declares || name.starts_with("target_") ? &targets_[words[0]] : nullptr;
  if (declares) declared_.push_back(words[0]);
  if (target != nullptr) target->folders.push_back(folder);

  std::string reach = name == "target_link_libraries" ? "PUBLIC" : "PRIVATE";
  bool in_front = false;
  std::vector<std::string> own;
  for (const std::string& item :
       ResolveGeneratorExpressions({words.begin() + (target != nullptr ? 1 : 0), words.end()})) {
    if (item == "PRIVATE" || item == "PUBLIC" || item == "INTERFACE") {
      reach = item;
    } else if (item == "BEFORE" || item == "AFTER" || item == "SYSTEM") {
      in_front |= item == "BEFORE";
    } else if (adds_sources) {
      target->sources.push_back((folder / item).lexically_normal());
    } else if (name == "target_link_libraries") {
      if (reach != "INTERFACE") target->own.links.push_back(item);
      if (reach != "PRIVATE") target->for_users.links.push_back(item);
    } else {
      if (reach != "INTERFACE") own.push_back(AsFlag(name, item, folder));
      if (reach != "PRIVATE" && target != nullptr) target->for_users.flags.push_back(AsFlag(name, item, folder));
    }
  }
  std::vector<std::string>& flags = target != nullptr ? target->own.flags : folder_flags;
  flags.insert(in_front ? flags.begin() : flags.end(), own.begin(), own.end());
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

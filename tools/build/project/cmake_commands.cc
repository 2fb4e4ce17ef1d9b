#include "tools/build/project/cmake_commands.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glob.h>

#include <algorithm>

#include "harness/model/names.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using Words = std::span<const std::string>;

bool RunList(Words words, CMakeVariables& variables) {
  const std::string& verb = words[0];
  const Words rest = words.subspan(2);
  std::vector<std::string> items = Split(variables.contains(words[1]) ? variables[words[1]] : "", ';');
  if (verb == "LENGTH" && rest.size() == 1) {
    variables[rest[0]] = std::to_string(items.size());
  } else if (verb == "FIND" && rest.size() == 2) {
    const auto found = std::ranges::find(items, rest[0]);
    variables[rest[1]] = std::to_string(found == items.end() ? -1 : found - items.begin());
  } else if (verb == "GET" && rest.size() == 2) {
    const auto index = static_cast<size_t>(std::strtol(rest[0].c_str(), nullptr, 10));
    variables[rest[1]] = index < items.size() ? items[index] : "";
  } else if (verb == "APPEND" || verb == "PREPEND") {
    items.insert(verb == "APPEND" ? items.end() : items.begin(), rest.begin(), rest.end());
    variables[words[1]] = JoinList(items);
  } else if (verb == "REMOVE_ITEM") {
    std::erase_if(items, [&](const std::string& item) { return std::ranges::count(rest, item) != 0; });
    variables[words[1]] = JoinList(items);
  } else if (verb == "TRANSFORM" && rest.size() >= 2 && rest[0] == "PREPEND") {
    for (std::string& item : items) item.insert(0, rest[1]);
    variables[rest.size() == 4 && rest[2] == "OUTPUT_VARIABLE" ? rest[3] : words[1]] = JoinList(items);
  } else {
    return verb == "REMOVE_DUPLICATES" || verb == "SORT";
  }
  return true;
}

std::string Replaced(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = text.find(from); !from.empty() && at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

bool RunString(Words words, CMakeVariables& variables) {
  const std::string& verb = words[0];
  const auto joined_from = [&](size_t first) { return fmt::format("{}", fmt::join(words.subspan(first), "")); };
  if (verb == "TOLOWER" && words.size() == 3) {
    variables[words[2]] = Lowercase(words[1]);
  } else if (verb == "APPEND") {
    variables[words[1]] += joined_from(2);
  } else if (verb == "CONCAT") {
    variables[words[1]] = joined_from(2);
  } else if (verb == "REPLACE" && words.size() >= 4) {
    variables[words[3]] = Replaced(joined_from(4), words[1], words[2]);
  } else {
    return verb == "FIND";
  }
  return true;
}

std::vector<std::string> Glob(const fs::path& pattern) {
  glob_t found{};
  glob(pattern.lexically_normal().c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

void RunGlob(Words words, const fs::path& folder, CMakeVariables& variables) {
  constexpr int kRecursiveLevels = 3;
  std::vector<std::string> files;
  fs::path base;
  for (size_t i = 2; i < words.size(); ++i) {
    if (words[i] == "RELATIVE" && i + 1 < words.size()) {
      base = words[++i];
      continue;
    }
    const fs::path pattern = folder / words[i];
    // A pattern that starts with an unset variable would search the whole disk.
    if (pattern.parent_path() == "/") continue;
    fs::path level = pattern.parent_path();
    for (int depth = 0; depth <= (words[0] == "GLOB" ? 0 : kRecursiveLevels); ++depth, level /= "*") {
      for (const fs::path file : Glob(level / pattern.filename())) {
        files.push_back(base.empty() ? file : file.lexically_relative(base));
      }
    }
  }
  variables[words[1]] = JoinList(files);
}

std::string PartOfPath(const fs::path& path, const std::string& part, const fs::path& folder) {
  if (part == "DIRECTORY" || part == "PATH") return path.parent_path();
  if (part == "NAME") return path.filename();
  if (part == "NAME_WE") return path.stem();
  const fs::path whole = (folder / path).lexically_normal();
  return whole.has_filename() ? whole : whole.parent_path();
}

void ParseArguments(Words words, CMakeVariables& variables) {
  const std::vector<std::string> switches = Split(words[1], ';');
  const std::vector<std::string> keywords = Split(words[2] + ";" + words[3], ';');
  const std::string prefix = words[0] + "_";
  for (const std::string& keyword : keywords) variables.erase(prefix + keyword);
  for (const std::string& name : switches) {
    variables[prefix + name] = std::ranges::count(words.subspan(4), name) != 0 ? "TRUE" : "FALSE";
  }
  std::string current = "UNPARSED_ARGUMENTS";
  for (const std::string& word : words.subspan(4)) {
    if (std::ranges::count(keywords, word) != 0) {
      current = word;
    } else if (std::ranges::count(switches, word) == 0) {
      std::string& list = variables[prefix + current];
      list += (list.empty() ? "" : ";") + word;
    }
  }
}

}  // namespace

std::string JoinList(Words items) { return fmt::format("{}", fmt::join(items, ";")); }

bool RunVariableCommand(const std::string& name, Words words, const fs::path& folder, CMakeVariables& variables) {
  if (name == "separate_arguments" && !words.empty()) {
    variables[words[0]] = JoinList(Split(words.size() > 2 ? words.back() : variables[words[0]], ' '));
    return true;
  }
  if (words.size() < 2) return false;
  if (name == "list") return RunList(words, variables);
  if (name == "string") return RunString(words, variables);
  if (name == "file" && words[0].starts_with("GLOB")) {
    RunGlob(words, folder, variables);
  } else if (name == "aux_source_directory") {
    variables[words[1]] += ";" + JoinList(Glob(folder / words[0] / "*.c*"));
  } else if (name == "get_filename_component" && words.size() > 2) {
    variables[words[0]] = PartOfPath(words[1], words[2], folder);
  } else if (name == "cmake_parse_arguments" && words.size() > 3) {
    ParseArguments(words, variables);
  } else {
    return false;
  }
  return true;
}

}  // namespace tilecheck

#include "harness/files/case_file.h"

#include <fmt/format.h>

#include <unordered_set>

#include "harness/files/case_json.h"
#include "harness/files/folder_lock.h"
#include "harness/files/profile_json.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"

namespace tilecheck {

CaseFile ParseCaseFile(std::string_view text, const std::filesystem::path& path) {
  const Json json = ParseJson(text, path.string());
  const JsonNode root(json, path.string());
  root.Version(kCaseFileVersion);
  root.AllowOnly({"$schema", "version", "comment", "op", "profile", "profiles", "mask", "cases", "finding"});
  CaseFile file{.path = path};
  if (const auto op = root.Find("op")) file.op = op->String();
  if (const auto profiles = root.Find("profiles")) {
    for (const JsonNode& profile : profiles->Members()) file.profiles[profile.Key()] = StoredProfileFromJson(profile);
  }
  const auto profile = root.Find("profile");
  const auto mask = root.Find("mask");
  std::unordered_set<std::string> names;
  for (const JsonNode& entry : root.At("cases").Items()) {
    const std::string name = entry.At("name").String();
    const JsonNode node(entry.Value(), CaseContext(path, name));
    if (!names.insert(name).second) node.At("name").Fail("another case in this file has the same name");
    Case& test_case = file.cases.emplace_back(CaseFromJson(node));
    if (profile && test_case.profile.empty()) test_case.profile = profile->String();
    if (mask) std::ranges::copy(mask->Strings(), std::back_inserter(test_case.mask));
  }
  return file;
}

CaseFile ReadCaseFile(const std::filesystem::path& path) { return ParseCaseFile(ReadFile(path), path); }

std::string FormatCaseFile(const CaseFile& file) {
  Json json = {{"version", kCaseFileVersion}};
  if (!file.op.empty()) json["op"] = file.op;
  for (const auto& [name, profile] : file.profiles) json["profiles"][name] = ProfileToJson(profile);
  Json& cases = json["cases"] = Json::array();
  for (const Case& test_case : file.cases) cases.push_back(CaseToJson(test_case));
  return FormatJson(json);
}

void AppendCases(const std::filesystem::path& path, const CaseFile& extra) {
  const FolderLock lock(path.parent_path(), FolderLock::Use::kUsersFiles);
  if (!std::filesystem::exists(path)) return WriteFileAtomically(path, FormatCaseFile(extra));
  const CaseFile existing = ReadCaseFile(path);
  if (!existing.op.empty() && !extra.op.empty() && FoldName(existing.op) != FoldName(extra.op)) {
    throw InputError(fmt::format("{}: op: the file is for {}, not {}", path.string(), existing.op, extra.op));
  }
  // Working on the JSON keeps comments, defaults and spellings as their author wrote them.
  Json json = ReadJsonFile(path);
  for (const auto& [name, profile] : extra.profiles) {
    if (!existing.profiles.contains(name)) json["profiles"][name] = ProfileToJson(profile);
  }
  std::unordered_set<std::string_view> taken;
  for (const Case& test_case : existing.cases) taken.insert(test_case.name);
  for (const Case& test_case : extra.cases) {
    if (taken.contains(test_case.name)) {
      throw InputError(CaseContext(path, test_case.name) + ": the name is taken; choose another with --name");
    }
    json["cases"].push_back(CaseToJson(test_case));
  }
  WriteFileAtomically(path, FormatJson(json));
}

std::string CaseContext(const std::filesystem::path& path, const std::string& name) {
  return fmt::format("{}: case \"{}\"", path.string(), name);
}

std::string UnusedCaseName(const std::vector<Case>& cases, const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; FindNamed(cases, name) != nullptr; ++number) name = fmt::format("{}#{}", wanted, number);
  return name;
}

}  // namespace tilecheck

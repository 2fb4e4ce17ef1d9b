#include "tools/baseline/baseline.h"

#include <algorithm>
#include <map>

#include "harness/files/case_json.h"
#include "tools/report/finding_json.h"

namespace tilecheck {

namespace fs = std::filesystem;

std::string BaselineFolder(const fs::path& folder, const fs::path& root) { return folder.lexically_relative(root); }

Baseline ReadBaseline(const fs::path& path) {
  const Json json = ReadJsonFile(path);
  const JsonNode root(json, path);
  root.Version(kBaselineVersion);
  root.AllowOnly({"version", "findings"});
  Baseline baseline;
  for (const JsonNode& node : root.At("findings").Items()) {
    node.AllowOnly({"folder", "op", "kind", "subject", "source", "function", "code", "repeat", "profile", "message",
                    "cases", "comment"});
    BaselineEntry entry{node.At("folder").String(), IdentityFromJson(node), node.At("profile").String(),
                        node.At("message").String()};
    if (const auto comment = node.Find("comment")) entry.comment = comment->String();
    for (const JsonNode& test_case : node.At("cases").Items()) entry.cases.push_back(CaseFromJson(test_case));
    baseline.push_back(std::move(entry));
  }
  return baseline;
}

std::string FormatBaseline(Baseline baseline) {
  std::ranges::sort(baseline, {}, [](const BaselineEntry& entry) {
    return std::tuple(entry.folder, entry.identity.kind, entry.identity.Id());
  });
  Json findings = Json::array();
  for (const BaselineEntry& entry : baseline) {
    Json json = {{"folder", entry.folder}};
    json.update(IdentityToJson(entry.identity));
    json.update({{"profile", entry.profile}, {"message", entry.message}});
    if (!entry.comment.empty()) json["comment"] = entry.comment;
    json["cases"] = Json::array();
    for (Case test_case : entry.cases) {
      test_case.name = "call-" + std::to_string(json["cases"].size() + 1);
      test_case.profile.clear();
      json["cases"].push_back(CaseToJson(test_case));
    }
    findings.push_back(std::move(json));
  }
  return FormatJson({{"version", kBaselineVersion}, {"findings", findings}});
}

Baseline EntriesFor(const Baseline& baseline, const std::string& folder, const std::string& op) {
  Baseline entries;
  std::ranges::copy_if(baseline, std::back_inserter(entries),
                       [&](const BaselineEntry& entry) { return entry.folder == folder && entry.identity.op == op; });
  return entries;
}

std::vector<const BaselineEntry*> MatchBaseline(const Baseline& entries, const std::vector<Identity>& found) {
  std::map<std::string, const BaselineEntry*> by_id;
  for (const Identity& identity : found) by_id[identity.Id()] = nullptr;
  std::vector<const BaselineEntry*> spare;
  for (const BaselineEntry& entry : entries) {
    const auto same = by_id.find(entry.identity.Id());
    (same != by_id.end() ? same->second : spare.emplace_back()) = &entry;
  }
  std::vector<const BaselineEntry*> matches;
  matches.reserve(found.size());
  for (const Identity& identity : found) {
    const BaselineEntry*& match = by_id[identity.Id()];
    const auto renamed =
        std::ranges::find_if(spare, [&](const BaselineEntry* entry) { return entry->identity.IsRenamed(identity); });
    if (match == nullptr && renamed != spare.end()) {
      match = *renamed;
      spare.erase(renamed);
    }
    matches.push_back(match);
  }
  return matches;
}

}  // namespace tilecheck

#include "tools/report/baseline/baseline.h"

#include <algorithm>
#include <map>

#include "harness/files/case_json.h"
#include "tools/report/finding_json.h"

namespace tilecheck {

namespace fs = std::filesystem;

namespace {

// Gives each finding at most one entry, and each entry at most one finding.
class Matching {
 public:
  explicit Matching(const std::vector<Identity>& found) {
    for (const Identity& identity : found) entry_of_[identity.Id()] = nullptr;
  }

  /// Returns whether the finding is there and had no entry yet.
  bool Cover(const Identity& identity, const BaselineEntry& entry) {
    const auto slot = entry_of_.find(identity.Id());
    if (slot == entry_of_.end() || slot->second != nullptr) return false;
    slot->second = &entry;
    return true;
  }

  const BaselineEntry* EntryOf(const Identity& identity) const { return entry_of_.at(identity.Id()); }

 private:
  std::map<std::string, const BaselineEntry*> entry_of_;
};

std::vector<Case> CallsFromJson(const JsonNode& node) {
  std::vector<Case> calls;
  for (const JsonNode& call : node.Items()) calls.push_back(CaseFromJson(call));
  return calls;
}

Json CallsToJson(const std::vector<Case>& calls) {
  Json json = Json::array();
  for (Case call : calls) {
    call.name = "call-" + std::to_string(json.size() + 1);
    call.profile.clear();
    json.push_back(CaseToJson(call));
  }
  return json;
}

}  // namespace

std::string BaselineFolder(const fs::path& folder, const fs::path& root) { return folder.lexically_relative(root); }

Baseline ReadBaseline(const fs::path& path) {
  const Json json = ReadJsonFile(path);
  const JsonNode root(json, path);
  root.Version(kBaselineVersion);
  root.AllowOnly({"version", "findings"});
  Baseline baseline;
  for (const JsonNode& node : root.At("findings").Items()) {
    node.AllowOnly({"folder", "op", "kind", "subject", "source", "function", "code", "repeat", "via", "profile",
                    "message", "cases", "comment", "failing_cases", "clean_cases"});
    BaselineEntry entry{node.At("folder").String(), IdentityFromJson(node), node.At("profile").String(),
                        node.At("message").String()};
    if (const auto comment = node.Find("comment")) entry.comment = comment->String();
    entry.cases = CallsFromJson(node.At("cases"));
    if (const auto clean = node.Find("clean_cases")) entry.clean_cases = CallsFromJson(*clean);
    if (const auto failing = node.Find("failing_cases")) {
      const std::vector<std::string> names = failing->Strings();
      entry.failing_cases.emplace(names.begin(), names.end());
    }
    // An entry without that list does not say who made its cases either.
    for (Case& call : entry.cases) call.generated |= !entry.failing_cases;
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
    json["cases"] = CallsToJson(entry.cases);
    if (entry.failing_cases) json["failing_cases"] = *entry.failing_cases;
    if (!entry.clean_cases.empty()) json["clean_cases"] = CallsToJson(entry.clean_cases);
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

std::vector<const BaselineEntry*> MatchBaseline(const Baseline& entries, const std::vector<Identity>& found,
                                                const BaselineEvidence& evidence) {
  // What each entry's own cases still show of it; nothing if they were not run.
  const auto still_shown = [&](const BaselineEntry& entry) -> std::optional<std::vector<Identity>> {
    const auto shown = evidence.find(entry.identity.Id());
    if (shown == evidence.end()) return std::nullopt;
    std::vector<Identity> same = shown->second;
    std::erase_if(same, [&](const Identity& now) { return !entry.identity.IsShownAgainAs(now); });
    return same;
  };
  std::vector<const BaselineEntry*> spare;
  for (const BaselineEntry& entry : entries) {
    const auto shown = still_shown(entry);
    if (!shown || !shown->empty()) spare.push_back(&entry);
  }
  // Three rounds, from the surest match to the least sure.
  Matching matching(found);
  std::erase_if(spare, [&](const BaselineEntry* entry) { return matching.Cover(entry->identity, *entry); });
  std::erase_if(spare, [&](const BaselineEntry* entry) {
    return std::ranges::any_of(still_shown(*entry).value_or(std::vector<Identity>{}),
                               [&](const Identity& now) { return matching.Cover(now, *entry); });
  });
  for (const BaselineEntry* entry : spare) {
    // An entry that names no callers stood for the one that its cases took. If they are clean, that caller is fixed.
    const bool vouched_for = !entry->identity.via.empty() || !still_shown(*entry);
    for (const Identity& now : found) {
      if ((vouched_for || now.via.empty()) && entry->identity.IsRenamed(now) && matching.Cover(now, *entry)) break;
    }
  }
  std::vector<const BaselineEntry*> matches;
  matches.reserve(found.size());
  for (const Identity& identity : found) matches.push_back(matching.EntryOf(identity));
  return matches;
}

}  // namespace tilecheck

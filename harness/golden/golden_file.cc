#include "harness/golden/golden_file.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "harness/files/folder_lock.h"
#include "harness/files/outcome_json.h"
#include "harness/files/text_file.h"

namespace tilecheck {

namespace fs = std::filesystem;

struct GoldenFile::Entries {
  std::map<std::string, Json> by_name;  // Sorted, so that reordering cases changes no golden.
  std::set<std::string> changed;        // Recorded or removed since the file was read.
  std::string hash_when_read;           // Empty if there was no file.
};

namespace {

constexpr const char* kMasked = "(masked)";

// A pattern also masks everything inside the struct or array that it names.
bool IsMasked(const std::vector<std::string>& mask, std::string_view path) {
  if (path.starts_with("fields.")) path.remove_prefix(7);
  return std::ranges::any_of(mask, [&](std::string_view pattern) {
    if (pattern.starts_with("fields.")) pattern.remove_prefix(7);
    std::string glob;
    for (const char c : pattern) glob += c == '[' ? std::string("\\[") : std::string(1, c);
    const std::string name(path);
    return fnmatch(glob.c_str(), name.c_str(), 0) == 0 || fnmatch((glob + "[.[]*").c_str(), name.c_str(), 0) == 0;
  });
}

void ApplyMask(Json& value, const std::string& path, const std::vector<std::string>& mask) {
  if (!path.empty() && path != "fields" && IsMasked(mask, path)) {
    value = kMasked;
  } else if (value.is_object()) {
    for (const auto& member : value.items())
      ApplyMask(member.value(), (path.empty() ? "" : path + ".") + member.key(), mask);
  } else if (value.is_array()) {
    for (size_t i = 0; i < value.size(); ++i) ApplyMask(value[i], fmt::format("{}[{}]", path, i), mask);
  }
}

Json EntryOf(const Case& test_case, const Outcome& outcome) {
  Json entry = {{"status", ToString(outcome.status)}};
  if (!outcome.Accepted()) return entry;
  if (outcome.route != Route::kGraph) entry["route"] = ToString(outcome.route);
  Json plan = PlanToJson(outcome.plan);
  if (!test_case.mask.empty()) ApplyMask(plan, "", test_case.mask);
  entry.update(plan);
  return entry;
}

// The routes start the atomic flag differently. Where tiling leaves it alone, that is no change in the operator.
Outcome AsOnRouteOf(const Json& golden, Outcome outcome) {
  const Route recorded = golden.contains("route") && golden["route"].is_string()
                             ? ParseRoute(golden["route"].get<std::string>())
                             : Route::kGraph;
  if (recorded != outcome.route && !outcome.sets_atomic) outcome.plan.atomic = TraitsOf(recorded).starts_atomic;
  outcome.route = recorded;
  return outcome;
}

// Formatters and editors of JSON write the float 2.0 as 2.
bool IsWholeFloat(const Json& golden, const Json& actual) {
  return golden.is_number_integer() && actual.is_number_float() && golden.get<double>() == actual.get<double>() &&
         std::signbit(golden.get<double>()) == std::signbit(actual.get<double>());
}

void Diff(const Json* golden, const Json* actual, const std::string& path, const std::vector<std::string>& mask,
          std::vector<Difference>& out) {
  if (!path.empty() && path != "fields" && IsMasked(mask, path)) return;
  const bool both = golden != nullptr && actual != nullptr;
  if (both && golden->is_object() && actual->is_object()) {
    const std::string prefix = path.empty() ? "" : path + ".";
    for (const auto& member : golden->items()) {
      const auto twin = actual->find(member.key());
      Diff(&member.value(), twin == actual->end() ? nullptr : &*twin, prefix + member.key(), mask, out);
    }
    for (const auto& member : actual->items()) {
      if (!golden->contains(member.key())) Diff(nullptr, &member.value(), prefix + member.key(), mask, out);
    }
  } else if (both && golden->is_array() && actual->is_array() && golden->size() == actual->size()) {
    for (size_t i = 0; i < golden->size(); ++i)
      Diff(&(*golden)[i], &(*actual)[i], fmt::format("{}[{}]", path, i), mask, out);
  } else if (!both || !IsWholeFloat(*golden, *actual)) {
    // As text, since the library takes -1 and 2^64 - 1 to be equal.
    const auto show = [](const Json* value) { return value == nullptr ? "(absent)" : CompactJson(*value); };
    if (show(golden) != show(actual)) out.push_back({path, show(golden), show(actual)});
  }
}

// The order of the fields is part of the kernel's interface, and a swap of two equal sizes changes no value.
void DiffFieldOrder(const Json& golden, const Json& actual, std::vector<Difference>& out) {
  if (!golden.contains("fields") || !golden["fields"].is_object() || golden["fields"].size() != actual["fields"].size())
    return;
  for (auto before = golden["fields"].begin(), after = actual["fields"].begin(); after != actual["fields"].end();
       ++before, ++after) {
    if (before.key() == after.key()) continue;
    out.push_back({"order of fields", before.key(), after.key()});
    return;
  }
}

}  // namespace

fs::path GoldenFile::PathFor(const fs::path& folder, const std::string& op, const std::string& profile) {
  return folder / SafeFileName(op) / (SafeFileName(profile) + ".json");
}

GoldenFile::GoldenFile(fs::path path, std::string op, std::string profile)
    : path_(std::move(path)), op_(std::move(op)), profile_(std::move(profile)), entries_(std::make_unique<Entries>()) {
  if (fs::exists(path_)) Load(ReadFile(path_));
}

void GoldenFile::Load(const std::string& text) {
  static const std::vector<std::string> kKeys = {"name",
                                                 "status",
                                                 "tiling_key",
                                                 "block_dim",
                                                 "workspaces",
                                                 "schedule_mode",
                                                 "atomic",
                                                 "cond",
                                                 "local_memory_bytes",
                                                 "aicpu_block_dim",
                                                 "simt_block_dim",
                                                 "simt_grid_dim",
                                                 "data_size",
                                                 "fields",
                                                 "route"};
  entries_->hash_when_read = ContentHash(text);
  const Json json = ParseJson(text, path_.string());
  const JsonNode root(json, path_.string());
  root.Version(kGoldenFileVersion);
  root.AllowOnly({"version", "op", "profile", "goldens"});
  if (profile_.empty()) profile_ = root.At("profile").String();
  for (const JsonNode& entry : root.At("goldens").Items()) {
    entry.AllowOnly(kKeys);
    entry.At("status").String();
    if (const auto route = entry.Find("route")) route->Parsed(ParseRoute);
    const auto [slot, fresh] = entries_->by_name.emplace(entry.At("name").String(), entry.Value());
    if (!fresh) entry.At("name").Fail("another golden in this file has the same name");
    slot->second.erase("name");
  }
}

GoldenFile::GoldenFile(GoldenFile&&) noexcept = default;
GoldenFile::~GoldenFile() = default;

bool GoldenFile::Has(const std::string& name) const { return entries_->by_name.contains(name); }

std::vector<std::string> GoldenFile::Names() const {
  std::vector<std::string> names;
  names.reserve(entries_->by_name.size());
  for (const auto& [name, entry] : entries_->by_name) names.push_back(name);
  return names;
}

std::vector<Difference> GoldenFile::Compare(const Case& test_case, const Outcome& outcome) const {
  const Json& golden = entries_->by_name.at(test_case.name);
  const Json actual = EntryOf(test_case, AsOnRouteOf(golden, outcome));
  if (golden["status"] != actual["status"])
    return {{"status", golden["status"].get<std::string>(), ToString(outcome.status)}};
  std::vector<Difference> differences;
  Diff(&golden, &actual, "", test_case.mask, differences);
  if (differences.empty() && outcome.Accepted()) DiffFieldOrder(golden, actual, differences);
  return differences;
}

void GoldenFile::Record(const Case& test_case, const Outcome& outcome) {
  entries_->by_name[test_case.name] = EntryOf(test_case, outcome);
  entries_->changed.insert(test_case.name);
}

void GoldenFile::Remove(const std::string& name) {
  entries_->by_name.erase(name);
  entries_->changed.insert(name);
}

void GoldenFile::TakeInOtherRuns() {
  const bool exists = fs::exists(path_);
  const std::string text = exists ? ReadFile(path_) : "";
  if ((exists ? ContentHash(text) : "") == entries_->hash_when_read) return;
  const std::unique_ptr<Entries> ours = std::exchange(entries_, std::make_unique<Entries>());
  if (exists) Load(text);
  for (const std::string& name : ours->changed) {
    entries_->by_name.erase(name);
    entries_->by_name.insert(ours->by_name.extract(name));
  }
}

void GoldenFile::Save() {
  if (entries_->changed.empty()) return;
  const FolderLock lock(path_.parent_path(), FolderLock::Use::kUsersFiles);
  TakeInOtherRuns();
  entries_->changed.clear();
  if (entries_->by_name.empty()) {
    fs::remove(path_);
    return;
  }
  Json json = {{"version", kGoldenFileVersion}, {"op", op_}, {"profile", profile_}};
  Json& goldens = json["goldens"];
  for (const auto& [name, entry] : entries_->by_name) goldens.emplace_back(Json{{"name", name}}).update(entry);
  WriteFileIfChanged(path_, FormatJson(json));
}

}  // namespace tilecheck

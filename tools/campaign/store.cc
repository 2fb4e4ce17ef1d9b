#include "tools/campaign/store.h"

#include "fuzzers/search/corpus/corpus_store.h"
#include "harness/checks/groups.h"
#include "harness/files/case_file.h"
#include "harness/files/outcome_json.h"
#include "harness/files/text_file.h"
#include "harness/verdict/judge.h"
#include "tools/app/spec/finding_file.h"
#include "tools/report/finding_json.h"
#include "tools/report/kernel_summary.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// Tiling keys use all 64 bits.
uint64_t Count(const JsonNode& node) {
  if (!node.Value().is_number_unsigned()) node.Fail("expected a whole number that is not negative");
  return node.Value().get<uint64_t>();
}

Json ReachToJson(const Reach& reach) {
  Json json = {{"edges", reach.edges},     {"tiling_keys", reach.tiling_keys}, {"declared_keys", reach.declared_keys},
               {"sources", Json::array()}, {"plans", Json::array()},           {"notes", reach.notes}};
  if (!reach.missed_keys.empty()) json["missed_keys"] = reach.missed_keys;
  if (!reach.missed_columns.empty()) json["missed_columns"] = reach.missed_columns;
  for (const SourceCoverage& source : reach.sources)
    json["sources"].push_back({{"file", source.file}, {"covered", source.covered}, {"uncovered", source.uncovered}});
  for (const PlanPoint& plan : reach.plans)
    json["plans"].push_back({plan.input_bytes, plan.tiling_key, plan.block_dim});
  return json;
}

Reach ReachFromJson(const JsonNode& node) {
  Reach reach{.edges = Count(node.At("edges")),
              .declared_keys = Count(node.At("declared_keys")),
              .notes = node.At("notes").Strings()};
  for (const JsonNode& key : node.At("tiling_keys").Items()) reach.tiling_keys.insert(Count(key));
  for (const JsonNode& source : node.At("sources").Items()) {
    reach.sources.push_back({source.At("file").String(), Count(source.At("covered"))});
    for (const JsonNode& line : source.At("uncovered").Items()) reach.sources.back().uncovered.push_back(Count(line));
  }
  for (const JsonNode& plan : node.At("plans").Items()) {
    const std::vector<JsonNode> figures = plan.Items();
    if (figures.size() != 3) plan.Fail("expected input bytes, tiling key and block dim");
    reach.plans.push_back({Count(figures[0]), Count(figures[1]), Count(figures[2])});
  }
  if (const auto columns = node.Find("missed_columns")) reach.missed_columns = columns->Strings();
  if (const auto keys = node.Find("missed_keys")) {
    for (const JsonNode& key : keys->Items()) reach.missed_keys.push_back(Count(key));
  }
  return reach;
}

Json KeptToJson(const KeptFinding& kept) {
  Finding finding = kept.tracked.finding;
  finding.file = fs::path(finding.file).filename();
  Json json = {{"identity", IdentityToJson(kept.tracked.identity)},
               {"first_run", kept.first_run},
               {"fixed_run", kept.fixed_run},
               {"dormant", kept.dormant},
               {"report", FindingToJson(finding)},
               {"case", kept.tracked.smallest_case},
               {"excerpt_start", kept.tracked.excerpt.start},
               {"excerpt", kept.tracked.excerpt.lines}};
  if (const SourceExcerpt& other = kept.tracked.other_excerpt; !other.lines.empty())
    json["other_excerpt"] = {{"start", other.start}, {"lines", other.lines}};
  if (!kept.tracked.picture.empty()) json["picture"] = kept.tracked.picture;
  return json;
}

fs::path FindingFolder(const fs::path& home, const KeptFinding& kept) {
  return home / "findings" / kept.tracked.identity.Id();
}

KeptFinding KeptFromJson(const JsonNode& node, const TargetState& target, const fs::path& home) {
  KeptFinding kept{.tracked = {.identity = IdentityFromJson(node.At("identity")),
                               .finding = FindingFromJson(node.At("report")),
                               .folder = target.spec.folder,
                               .profiles = {target.profile.name},
                               .smallest_case = node.At("case").String(),
                               .excerpt = {Count(node.At("excerpt_start")), node.At("excerpt").Strings()}},
                   .first_run = Count(node.At("first_run")),
                   .fixed_run = Count(node.At("fixed_run"))};
  if (const auto other = node.Find("other_excerpt"))
    kept.tracked.other_excerpt = {Count(other->At("start")), other->At("lines").Strings()};
  // This run may have another gate than the one that saved the finding.
  kept.tracked.finding = Judge(kept.tracked.finding, kept.tracked.finding.reach, target.gate);
  if (const auto dormant = node.Find("dormant")) kept.dormant = dormant->Bool();
  if (kept.fixed_run != 0) return kept;
  if (const auto picture = node.Find("picture")) kept.tracked.picture = picture->String();
  kept.tracked.finding.file = FindingFolder(home, kept) / node.At("report").At("file").String();
  FindingFile file = ReadFindingFile(kept.tracked.finding.file);
  for (const Case& call : file.reproducer.cases) kept.tracked.cases.push_back(AsSeed(call));
  kept.found_with = std::move(file.spec);
  return kept;
}

// The parts of a state that say more about its latest run. Each may be missing.
void ReadLatestRun(const JsonNode& root, TargetState& target) {
  const auto items = [&](const char* key) { return root.Find(key) ? root.At(key).Items() : std::vector<JsonNode>{}; };
  if (const auto no_tiling = root.Find("no_tiling")) target.has_no_tiling = no_tiling->Bool();
  if (const auto kernel = root.Find("kernel")) target.kernel = KernelTallyFromJson(*kernel);
  for (const JsonNode& node : items("not_tested")) target.not_tested.push_back(UntestedFromJson(node));
  for (const JsonNode& node : items("rejections"))
    target.rejections.push_back({node.At("reason").String(), Count(node.At("count"))});
  for (const JsonNode& node : items("baseline")) {
    std::vector<Identity>& shown = target.evidence[node.At("id").String()];
    for (const JsonNode& identity : node.At("shows").Items()) shown.push_back(IdentityFromJson(identity));
  }
}

void WriteLatestRun(const TargetState& target, Json& json) {
  if (target.has_no_tiling) json["no_tiling"] = true;
  json["kernel"] = KernelTallyToJson(target.kernel);
  for (const Untested& untested : target.not_tested) json["not_tested"].push_back(UntestedToJson(untested));
  for (const Rejection& rejection : target.rejections)
    json["rejections"].push_back({{"reason", rejection.reason}, {"count", rejection.count}});
  for (const auto& [id, identities] : target.evidence) {
    Json shows = Json::array();
    for (const Identity& identity : identities) shows.push_back(IdentityToJson(identity));
    json["baseline"].push_back({{"id", id}, {"shows", shows}});
  }
}

void GroupOpenFindings(TargetState& target) {
  std::vector<Finding*> open;
  for (KeptFinding& kept : target.findings) {
    if (kept.fixed_run == 0) open.push_back(&kept.tracked.finding);
  }
  std::ranges::sort(open, {}, [](const Finding* it) { return std::pair(Importance(*it), it->Signature()); });
  AssignGroups(target.op, open);
}

// Files of findings that are fixed or have moved, and drafts that a killed run left.
void RemoveStaleFiles(const fs::path& home, const TargetState& target) {
  std::set<fs::path> wanted;
  for (const KeptFinding& kept : target.findings) {
    if (kept.fixed_run == 0) wanted.insert({kept.tracked.finding.file, FindingFolder(home, kept), home / "findings"});
  }
  std::vector<fs::path> stale;
  for (const fs::path& path : fs::recursive_directory_iterator(home)) {
    const bool ours = path.parent_path() != home || path.extension() == ".tmp";
    if (ours && !wanted.contains(path)) stale.push_back(path);
  }
  for (const fs::path& path : stale) fs::remove_all(path);
}

}  // namespace

RunRecord Store::ReadRun() const {
  const fs::path path = folder_ / "campaign.json";
  if (!fs::exists(path)) return {};
  const Json json = ReadJsonFile(path);
  const JsonNode root(json, path);
  root.Version(kCampaignVersion);
  return {Count(root.At("run")), root.At("finished").Bool()};
}

void Store::WriteRun(const RunRecord& record) const {
  WriteFileAtomically(folder_ / "campaign.json",
                      FormatJson({{"version", kCampaignVersion}, {"run", record.run}, {"finished", record.finished}}));
}

TargetState Store::Load(TargetState target) const {
  target = {target.key, target.op, target.spec, target.profile, target.baseline, target.gate};
  const fs::path home = folder_ / "operators" / target.key;
  if (fs::exists(home / "corpus.json")) target.corpus = ReadCaseFile(home / "corpus.json").cases;
  if (!fs::exists(home / "state.json")) return target;
  const Json json = ReadJsonFile(home / "state.json");
  const JsonNode root(json, home / "state.json");
  root.Version(kCampaignVersion);
  target.revision = Count(root.At("revision"));
  target.error = root.At("error").String();
  target.reach = ReachFromJson(root.At("reach"));
  for (const JsonNode& slice : root.At("history").Items()) {
    target.history.push_back({Count(slice.At("run")), ToDouble(slice.At("seconds").AnyNumber()),
                              Count(slice.At("executions")), Count(slice.At("accepted")),
                              Count(slice.At("covered_lines")), Count(slice.At("total_lines"))});
  }
  for (const JsonNode& kept : root.At("findings").Items()) target.findings.push_back(KeptFromJson(kept, target, home));
  ReadLatestRun(root, target);
  return target;
}

void Store::Save(TargetState& target) const {
  const fs::path home = folder_ / "operators" / target.key;
  Json json = {{"version", kCampaignVersion}, {"revision", target.revision}, {"error", target.error},
               {"history", Json::array()},    {"findings", Json::array()},   {"reach", ReachToJson(target.reach)}};
  for (const Progress& slice : target.history) {
    json["history"].push_back({{"run", slice.run},
                               {"seconds", slice.seconds},
                               {"executions", slice.executions},
                               {"accepted", slice.accepted},
                               {"covered_lines", slice.covered_lines},
                               {"total_lines", slice.total_lines}});
  }
  GroupOpenFindings(target);
  for (KeptFinding& kept : target.findings) {
    Finding& finding = kept.tracked.finding;
    finding.file.clear();
    if (kept.fixed_run == 0) {
      RunSpec spec = kept.dormant ? kept.found_with : target.spec;
      spec.op_type = target.op;
      finding.file = WriteFindingFile(FindingFolder(home, kept), {spec, target.profile, {finding, kept.tracked.cases}});
    }
    json["findings"].push_back(KeptToJson(kept));
  }
  WriteLatestRun(target, json);
  if (!target.corpus.empty())
    WriteFileIfChanged(home / "corpus.json", FormatCaseFile({.op = target.op, .cases = target.corpus}));
  WriteFileAtomically(home / "state.json", FormatJson(json));
  RemoveStaleFiles(home, target);
}

}  // namespace tilecheck

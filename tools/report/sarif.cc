// A run's report as SARIF 2.1.0.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/files/json.h"
#include "harness/files/text_file.h"
#include "tools/app/spec/run_spec.h"
#include "tools/report/finding_groups.h"
#include "tools/report/finding_words.h"
#include "tools/report/kind_guide.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr const char* kGoldenRule = "golden";

// In SARIF, braces mark placeholders and square brackets links.
Json Message(const std::string& text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '{' || text[i] == '}') plain += text[i];
    if (text.compare(i, 2, "](") == 0) plain += '\\';
    plain += text[i];
  }
  return {{"text", plain}};
}

Json Location(const fs::path& file, uint64_t line, const fs::path& root) {
  const fs::path relative = RelativeTo(fs::absolute(file), root);
  Json place;
  place["artifactLocation"] = relative.is_absolute()
                                  ? Json{{"uri", "file://" + PercentEncoded(relative)}}
                                  : Json{{"uri", PercentEncoded(relative)}, {"uriBaseId", "SRCROOT"}};
  place["region"]["startLine"] = std::max<uint64_t>(line, 1);
  return {{"physicalLocation", place}};
}

// Code-scanning services drop a result that points at no file.
Json LocationOf(const TrackedFinding& tracked, const RunReport& report) {
  SourcePlace place = SourcePlace::Of(tracked.finding);
  for (const OperatorResult& op : report.operators) {
    if (place.file.empty() && op.folder == tracked.folder) place.file = op.source;
  }
  return Location(place.file.empty() ? fs::path(tracked.folder) : place.file, place.line, report.root);
}

// The calls that led to the fault, and the other places where its cause shows.
Json RelatedLocations(const FindingGroup& group, const RunReport& report) {
  Json related = Json::array();
  const auto add = [&](Json location, const std::string& text) {
    location.update({{"id", related.size() + 1}, {"message", Message(text)}});
    related.push_back(std::move(location));
  };
  const char* role = OtherAccessOf(group.first.finding).empty() ? "Reached from here" : "The other access";
  for (const std::string& step : group.first.finding.trail) {
    const SourcePlace place = SourcePlace::OfStep(step);
    add(Location(place.file, place.line, report.root), role);
  }
  for (const TrackedFinding& other : group.others)
    add(LocationOf(other, report), fmt::format("Same cause: {}: {}", other.identity.kind, other.finding.message));
  return related;
}

// GitHub code scanning follows an alert from run to run by this fingerprint, and reads no other. It has the form
// HASH:N, where N tells apart the results that share a hash.
Json GitHubFingerprint(const std::string& hash, size_t occurrence = 1) {
  return {{"primaryLocationLineHash", fmt::format("{}:{}", hash, occurrence)}};
}

Json ResultOf(const FindingGroup& group, const RunReport& report) {
  const TrackedFinding& tracked = group.first;
  const Finding& finding = tracked.finding;
  std::string text = fmt::format("{} on {}: {} ({})", tracked.identity.op, fmt::join(tracked.profiles, ", "),
                                 finding.message, ToString(finding.judgement.verdict));
  if (tracked.excused) text += " (baselined)";
  if (finding.reach.question) text += "\nQuestion: " + finding.reach.question->text;
  if (!tracked.smallest_case.empty()) text += "\nCase: " + tracked.smallest_case;
  if (!tracked.replay.empty()) text += "\nReplay: " + tracked.replay;
  Json fingerprints = GitHubFingerprint(tracked.identity.Id());
  fingerprints["tilecheck/v1"] = tracked.identity.Id();
  return {{"ruleId", tracked.identity.kind},
          {"kind", "fail"},
          {"level", finding.judgement.effect == Effect::kFails ? "error" : "warning"},
          {"message", Message(text)},
          {"baselineState", tracked.standing == Standing::kNew ? "new" : "unchanged"},
          {"partialFingerprints", fingerprints},
          {"locations", Json::array({LocationOf(tracked, report)})},
          {"relatedLocations", RelatedLocations(group, report)},
          {"properties",
           {{"verdict", ToString(finding.judgement.verdict)},
            {"rule", finding.judgement.rule},
            {"likelihood", ToString(finding.reach.likelihood)},
            {"group", GroupId(tracked)}}}};
}

Json RuleFor(const std::string& id) {
  std::string meaning =
      "A case's plan differs from its golden, the case has no golden, or a property could not be tried.";
  std::string help = meaning + " If the change is meant, record it with `tilecheck check --update`.";
  if (id != kGoldenRule) {
    const KindGuide& guide = GuideTo(ParseFindingKind(id));
    meaning = guide.meaning;
    help = FormatGuide(guide);
  }
  const std::string help_text = Message(help)["text"];
  return {{"id", id},
          {"shortDescription", Message("Tiling check: " + id)},
          {"fullDescription", Message(meaning)},
          {"help", {{"text", help_text}, {"markdown", help_text}}}};
}

}  // namespace

std::string FormatSarif(const RunReport& report) {
  Json results = Json::array();
  Json notifications = Json::array();
  bool complete = true;
  const auto notify = [&](bool is_error, const std::string& text) {
    notifications.push_back({{"level", is_error ? "error" : "note"}, {"message", Message(text)}});
    complete &= !is_error;
  };
  if (report.interrupted) notify(true, "The run was interrupted.");
  for (const Untested& untested : report.AllUntested())
    notify(untested.required, fmt::format("Not tested: {}: {}", NameOf(untested), untested.reason));
  // GitHub raises an alert for every result, and closes one whose result is gone. So a fixed finding is no result.
  Json fixed = Json::array();
  for (const FindingGroup& group : GroupFindings(report.AllFindings())) {
    if (group.first.standing == Standing::kFixed) {
      fixed.push_back(group.first.identity.Id());
    } else {
      results.push_back(ResultOf(group, report));
    }
  }
  std::map<std::string, size_t> mismatches_by_hash;
  for (const OperatorResult& op : report.operators) {
    if (const std::string errors = ErrorsOf(op); !errors.empty()) notify(true, op.title + ": " + errors);
    for (const Mismatch& mismatch : MismatchesOf(op)) {
      const std::string hash = ContentHash(op.title + RelativeTo(fs::absolute(mismatch.file), report.root));
      results.push_back({{"ruleId", kGoldenRule},
                         {"level", "error"},
                         {"baselineState", "new"},
                         {"partialFingerprints", GitHubFingerprint(hash, ++mismatches_by_hash[hash])},
                         {"message", Message(op.title + ": " + mismatch.message)},
                         {"locations", Json::array({Location(mismatch.file, 1, report.root)})}});
    }
  }
  std::set<std::string> kinds;
  for (const Json& result : results) kinds.insert(result["ruleId"].get<std::string>());
  Json run;
  run["tool"]["driver"] = {{"name", "tilecheck"}, {"rules", Json::array()}};
  for (const std::string& kind : kinds) run["tool"]["driver"]["rules"].push_back(RuleFor(kind));
  run["invocations"].push_back({{"executionSuccessful", complete}, {"toolExecutionNotifications", notifications}});
  run["originalUriBaseIds"]["SRCROOT"]["uri"] = "file://" + PercentEncoded(report.root / "");
  run["results"] = results;
  run["properties"]["fixedFindings"] = fixed;
  return FormatJson({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                     {"version", "2.1.0"},
                     {"runs", Json::array({run})}});
}

}  // namespace tilecheck

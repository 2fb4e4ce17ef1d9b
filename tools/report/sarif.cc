#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "harness/files/json.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"
#include "tools/spec/run_spec.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

std::string PercentEncoded(const std::string& path) {
  std::string uri;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = byte < 0x80 && (std::isalnum(byte) != 0 || std::strchr("-._~/", c) != nullptr);
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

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

Json Locations(const fs::path& file, uint64_t line, const fs::path& root) {
  const fs::path relative = RelativeTo(fs::absolute(file), root);
  Json place;
  place["artifactLocation"] = relative.is_absolute()
                                  ? Json{{"uri", "file://" + PercentEncoded(relative)}}
                                  : Json{{"uri", PercentEncoded(relative)}, {"uriBaseId", "SRCROOT"}};
  place["region"]["startLine"] = std::max<uint64_t>(line, 1);
  return Json::array({Json{{"physicalLocation", place}}});
}

Json ResultOf(const TrackedFinding& tracked, const RunReport& report) {
  constexpr const char* kStates[] = {"new", "unchanged", "absent"};
  const Finding& finding = tracked.finding;
  const bool fixed = tracked.standing == Standing::kFixed;
  std::string text =
      fmt::format("{} on {}: {}", tracked.identity.op, fmt::join(tracked.profiles, ", "), finding.message);
  if (!fixed) text += fmt::format(" ({} input)", ToString(finding.input_class));
  if (!tracked.smallest_case.empty()) text += "\nCase: " + tracked.smallest_case;
  if (!tracked.replay.empty()) text += "\nReplay: " + tracked.replay;
  Json result = {{"ruleId", tracked.identity.kind},
                 {"kind", fixed ? "pass" : "fail"},
                 {"level", fixed             ? "none"
                           : finding.Gates() ? "error"
                                             : "warning"},
                 {"message", Message(text)}};
  // A baseline holds only findings that gate.
  if (fixed || finding.Gates()) result["baselineState"] = kStates[static_cast<size_t>(tracked.standing)];
  result["partialFingerprints"]["tilecheck/v1"] = tracked.identity.Id();
  SourcePlace place = SourcePlace::Of(finding);
  if (place.file.empty()) place.file = tracked.folder;
  for (const OperatorResult& op : report.operators) {
    if (place.file == tracked.folder && op.source.starts_with(tracked.folder + "/")) place.file = op.source;
  }
  result["locations"] = Locations(place.file, place.line, report.root);
  return result;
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
  for (const TrackedFinding& tracked : report.AllFindings()) results.push_back(ResultOf(tracked, report));
  for (const OperatorResult& op : report.operators) {
    if (const std::string errors = ErrorsOf(op); !errors.empty()) notify(true, op.title + ": " + errors);
    for (const Mismatch& mismatch : MismatchesOf(op)) {
      results.push_back({{"ruleId", "golden"},
                         {"level", "error"},
                         {"baselineState", "new"},
                         {"message", Message(op.title + ": " + mismatch.message)},
                         {"locations", Locations(mismatch.file, 1, report.root)}});
    }
  }
  std::set<std::string> kinds;
  for (const Json& result : results) kinds.insert(result["ruleId"].get<std::string>());
  Json run;
  run["tool"]["driver"] = {{"name", "tilecheck"}, {"rules", Json::array()}};
  for (const std::string& kind : kinds) {
    run["tool"]["driver"]["rules"].push_back({{"id", kind}, {"shortDescription", Message("Tiling check: " + kind)}});
  }
  run["invocations"].push_back({{"executionSuccessful", complete}, {"toolExecutionNotifications", notifications}});
  run["originalUriBaseIds"]["SRCROOT"]["uri"] = "file://" + PercentEncoded(report.root / "");
  run["results"] = results;
  return FormatJson({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                     {"version", "2.1.0"},
                     {"runs", Json::array({run})}});
}

}  // namespace tilecheck

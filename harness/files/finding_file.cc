#include "harness/files/finding_file.h"

#include <fmt/format.h>

#include "harness/files/case_file.h"
#include "harness/files/case_json.h"
#include "harness/files/outcome_json.h"
#include "harness/files/profile_json.h"
#include "harness/files/text_file.h"

namespace tilecheck {

namespace fs = std::filesystem;

FindingFile ReadFindingFile(const fs::path& path) {
  const Json json = ReadJsonFile(path);
  const JsonNode root(json, path.string());
  root.Version(kFindingFileVersion);
  if (!root.Find("finding")) root.Fail("not a finding file; use `tilecheck run OP --cases FILE` for a case file");
  root.AllowOnly({"$schema", "version", "comment", "op", "finding", "cases", "profiles"});
  const JsonNode finding = root.At("finding");
  finding.AllowOnly({"folder", "with", "properties", "report"});
  FindingFile file{.op = root.At("op").String(), .folder = finding.At("folder").String()};
  for (const std::string& tree : finding.At("with").Strings()) file.with.emplace_back(tree);
  if (const auto properties = finding.Find("properties")) {
    for (const std::string& source : properties->Strings()) file.properties.emplace_back(source);
  }
  file.reproducer.finding = FindingFromJson(finding.At("report"));
  file.reproducer.finding.file = path.string();
  for (const JsonNode& entry : root.At("cases").Items()) {
    file.reproducer.cases.push_back(
        CaseFromJson(JsonNode(entry.Value(), CaseContext(path, entry.At("name").String()))));
  }
  if (file.reproducer.cases.empty()) root.At("cases").Fail("is empty");
  const std::string& profile = file.reproducer.cases.back().profile;
  file.profile = StoredProfileFromJson(root.At("profiles").At(profile));
  return file;
}

fs::path WriteFindingFile(const fs::path& folder, const FindingFile& file) {
  const Finding& finding = file.reproducer.finding;
  const std::string stem =
      fmt::format("{}-{}", ToString(finding.kind), ContentHash(file.op + finding.Signature()).substr(0, 8));
  Json report = FindingToJson(finding);
  report.erase("file");
  Json json = {{"version", kFindingFileVersion},
               {"op", file.op},
               {"finding",
                {{"folder", file.folder.string()},
                 {"with", std::vector<std::string>(file.with.begin(), file.with.end())},
                 {"report", report}}}};
  for (const fs::path& source : file.properties) json["finding"]["properties"].push_back(source.string());
  for (const Case& original : file.reproducer.cases) {
    Case test_case = original;
    const auto calls_left = &file.reproducer.cases.back() - &original;
    test_case.name = calls_left == 0 ? stem : fmt::format("{}-before-{}", stem, calls_left);
    test_case.profile = file.profile.name;
    json["cases"].push_back(CaseToJson(test_case));
  }
  // The figures travel with the finding, so that it replays the same after a profile file moves or changes.
  json["profiles"][file.profile.name] = ProfileToJson(file.profile);
  const fs::path path = folder / (stem + ".json");
  WriteFileAtomically(path, FormatJson(json));
  return path;
}

}  // namespace tilecheck

#include "tools/app/spec/finding_file.h"

#include <fmt/format.h>

#include "harness/files/case_file.h"
#include "harness/files/case_json.h"
#include "harness/files/outcome_json.h"
#include "harness/files/profile_json.h"
#include "harness/files/text_file.h"
#include "tools/app/spec/spec_json.h"

namespace tilecheck {

namespace fs = std::filesystem;

FindingFile ReadFindingFile(const fs::path& path) {
  const Json json = ReadJsonFile(path);
  const JsonNode root(json, path.string());
  root.Version(kFindingFileVersion);
  if (!root.Find("finding")) root.Fail("not a finding file; use `tilecheck run OP --cases FILE` for a case file");
  root.AllowOnly({"$schema", "version", "comment", "op", "finding", "cases", "profiles"});
  const JsonNode finding = root.At("finding");
  FindingFile file;
  if (const auto project = finding.Find("project")) {
    project->AllowOnly({"from_here", "when_saved"});
    file.project_from_file = fs::weakly_canonical(fs::absolute(path).parent_path() / project->At("from_here").String());
    file.project_when_saved = project->At("when_saved").String();
  }
  file.spec = SpecFromJson(finding, file.project_when_saved, {"project", "report"});
  if (file.spec.folder.empty()) finding.At("folder").Fail("is empty");
  file.spec.op_type = root.At("op").String();
  file.reproducer.finding = FindingFromJson(finding.At("report"));
  file.reproducer.finding.file = path.string();
  for (const JsonNode& entry : root.At("cases").Items()) {
    file.reproducer.cases.push_back(
        CaseFromJson(JsonNode(entry.Value(), CaseContext(path, entry.At("name").String()))));
    // A file without a verdict does not say who made its cases.
    if (!finding.At("report").Find("verdict")) file.reproducer.cases.back().generated = true;
  }
  if (file.reproducer.cases.empty()) root.At("cases").Fail("is empty");
  const std::string& profile = file.reproducer.cases.back().profile;
  file.profile = StoredProfileFromJson(root.At("profiles").At(profile));
  return file;
}

fs::path WriteFindingFile(const fs::path& folder, const FindingFile& file) {
  const Finding& finding = file.reproducer.finding;
  const std::string stem =
      fmt::format("{}-{}", ToString(finding.kind), ContentHash(file.spec.op_type + finding.Signature()).substr(0, 8));
  // The type and the profile have keys of their own, since the file is also a case file.
  RunSpec spec = file.spec;
  spec.op_type.clear();
  spec.profile.clear();
  const fs::path project = ProjectRoot(spec.folder);
  Json origin = SpecToJson(spec, project);
  if (spec.with.empty()) origin["with"] = Json::array();
  origin["project"] = {{"from_here", ExactText(project.lexically_relative(fs::weakly_canonical(fs::absolute(folder))))},
                       {"when_saved", ExactText(project)}};
  origin["report"] = FindingToJson(finding);
  origin["report"].erase("file");
  Json json = {{"version", kFindingFileVersion}, {"op", file.spec.op_type}, {"finding", origin}};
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

#include "tools/app/campaign_task.h"

#include "tools/app/spec/spec_json.h"

namespace tilecheck {

namespace fs = std::filesystem;

std::string FormatCampaignTask(const CampaignTask& task) {
  Json json = {{"version", kCampaignVersion},
               {"seconds", task.time.count()},
               {"count_lines", task.lines == Lines::kCounted},
               {"operators", Json::array()}};
  if (!task.baseline.empty()) json["baseline"] = ExactText(fs::absolute(task.baseline));
  for (const RunSpec& spec : task.operators) {
    const fs::path project = ProjectRoot(spec.folder);
    json["operators"].push_back(SpecToJson(spec, project));
    json["operators"].back()["project"] = ExactText(project);
  }
  return CompactJson(json);
}

CampaignTask ParseCampaignTask(std::string_view text) {
  const std::string source = "the task's request";
  const Json json = ParseJson(text, source);
  const JsonNode root(json, source);
  root.Version(kCampaignVersion);
  root.AllowOnly({"version", "seconds", "count_lines", "baseline", "operators"});
  CampaignTask task{.time = Seconds(ToDouble(root.At("seconds").AnyNumber())),
                    .lines = root.At("count_lines").Bool() ? Lines::kCounted : Lines::kNotCounted};
  if (const auto baseline = root.Find("baseline")) task.baseline = baseline->String();
  for (const JsonNode& node : root.At("operators").Items())
    task.operators.push_back(SpecFromJson(node, node.At("project").String(), {"project"}));
  if (task.operators.empty()) root.At("operators").Fail("is empty");
  return task;
}

}  // namespace tilecheck

#include "harness/files/profile_json.h"

namespace tilecheck {

PlatformProfile ProfileFromJson(const JsonNode& node, const std::string& name, PlatformProfile base) {
  // The last four are what `profiles show --json` adds, so that its output is a profile file.
  node.AllowOnly(
      {"version", "name", "extends", "core_type", "figures", "soc", "cube_cores", "vector_cores", "ub_bytes"});
  base.name = name;
  if (const auto type = node.Find("core_type")) base.core_type = type->String();
  for (const JsonNode& section : node.At("figures").Members()) {
    auto& figures = base.sections[section.Key()];
    for (const JsonNode& figure : section.Members()) {
      if (figure.Value().is_null()) {
        figures.erase(figure.Key());
      } else {
        figures[figure.Key()] = figure.Value().is_string() ? figure.String() : std::to_string(figure.Integer());
      }
    }
  }
  return base;
}

PlatformProfile StoredProfileFromJson(const JsonNode& node) {
  if (node.Find("version")) node.Version(kProfileVersion);
  if (const auto base = node.Find("extends"))
    base->Fail("only a profile file can extend a chip; name such a file in \"profile\", or give every figure here");
  return ProfileFromJson(node, node.Key());
}

Json ProfileToJson(const PlatformProfile& profile) {
  Json json = Json::object();
  if (!profile.core_type.empty()) json["core_type"] = profile.core_type;
  json["figures"] = profile.sections;
  return json;
}

}  // namespace tilecheck

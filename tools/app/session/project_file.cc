#include "tools/app/session/project_file.h"

#include "harness/files/json.h"
#include "harness/profiles/load_profile.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

Project Read(const fs::path& file, const fs::path& operator_folder) {
  const Json json = ReadJsonFile(file);
  const JsonNode root(json, file.string());
  if (root.Find("version")) root.Version(kProjectFileVersion);
  root.AllowOnly({"version", "comment", "with", "flags", "profiles", "cases", "golden", "routes", "compile_commands",
                  "gate", "no_kernel"});
  const fs::path home = file.parent_path();
  const auto folder = [&](const JsonNode& node) {
    std::string text = node.String();
    if (const size_t at = text.find("{op}"); at != std::string::npos)
      text.replace(at, 4, operator_folder.lexically_relative(home).string());
    return (home / text).lexically_normal();
  };
  Project project{.file = file};
  if (const auto trees = root.Find("with")) {
    for (const JsonNode& tree : trees->Items()) {
      project.with.push_back(folder(tree));
      if (!fs::is_directory(project.with.back())) tree.Fail(project.with.back().string() + " is not a folder");
    }
  }
  if (const auto flags = root.Find("flags")) {
    for (const JsonNode& flag : flags->Items()) {
      if (project.flags.emplace_back(flag.String()).starts_with('@'))
        flag.Fail("a change in a response file would not rebuild the operator; list its flags here");
    }
  }
  if (const auto profiles = root.Find("profiles")) {
    for (const JsonNode& profile : profiles->Items()) {
      profile.Parsed([&](const std::string& spec) { return LoadProfile(spec, {.folder = home}); });
      project.profiles.push_back(profile.String());
    }
  }
  if (const auto cases = root.Find("cases")) {
    project.cases = folder(*cases);
    project.cases_pattern = (home / cases->String()).lexically_normal();
  }
  if (const auto golden = root.Find("golden")) {
    project.golden = folder(*golden);
    project.golden_pattern = (home / golden->String()).lexically_normal();
  }
  if (const auto commands = root.Find("compile_commands")) {
    project.compile_commands = folder(*commands);
    if (!fs::is_regular_file(project.compile_commands))
      commands->Fail(project.compile_commands.string() + " is not a file");
  }
  if (const auto routes = root.Find("routes")) {
    for (const JsonNode& route : routes->Value().is_array() ? routes->Items() : std::vector{*routes}) {
      project.routes.push_back(route.Parsed(ParseRoute));
    }
  }
  if (const auto gate = root.Find("gate")) project.gate = gate->Parsed(ParseGate);
  if (const auto operators = root.Find("no_kernel")) {
    for (const JsonNode& entry : operators->Items()) {
      const fs::path listed = (home / entry.String()).lexically_normal();
      if (!fs::is_directory(listed)) entry.Fail(listed.string() + " is not a folder");
      project.no_kernel |= fs::equivalent(listed, operator_folder);
    }
  }
  return project;
}

}  // namespace

Project LoadProject(const fs::path& operator_folder) {
  for (fs::path folder = operator_folder;; folder = folder.parent_path()) {
    if (fs::is_regular_file(folder / "tilecheck.json")) return Read(folder / "tilecheck.json", operator_folder);
    if (folder == folder.parent_path()) return {};
  }
}

}  // namespace tilecheck

// `tilecheck profiles list` and `tilecheck profiles show`.
#include <fmt/format.h>

#include <memory>

#include "harness/files/profile_json.h"
#include "harness/profiles/builtin_profiles.h"
#include "harness/profiles/load_profile.h"
#include "tools/cli/command.h"

namespace tilecheck {
namespace {

struct ProfilesOptions {
  std::string spec;
  bool json = false;
};

Json Summary(const PlatformProfile& profile) {
  return {{"name", profile.name},
          {"soc", profile.Soc()},
          {"cube_cores", profile.CubeCores()},
          {"vector_cores", profile.VectorCores()},
          {"ub_bytes", profile.UbBytes()}};
}

void PrintTable(const std::vector<PlatformProfile>& profiles) {
  constexpr const char* kRow = "{:<22} {:<14} {:>4} {:>10} {:>12} {:>8}\n";
  fmt::print(kRow, "profile", "family", "arch", "cube cores", "vector cores", "UB bytes");
  for (const PlatformProfile& profile : profiles) {
    fmt::print(kRow, profile.name, profile.Family(), profile.NpuArch(), profile.CubeCores(), profile.VectorCores(),
               profile.UbBytes());
  }
}

RunStatus List(const ProfilesOptions& options) {
  if (!options.json) {
    PrintTable(AllBuiltinProfiles());
    return RunStatus::kClean;
  }
  Json profiles = Json::array();
  for (const PlatformProfile& profile : AllBuiltinProfiles()) profiles.push_back(Summary(profile));
  fmt::print("{}", FormatJson({{"profiles", profiles}}));
  return RunStatus::kClean;
}

RunStatus Show(const ProfilesOptions& options) {
  const PlatformProfile profile = LoadProfile(options.spec);
  if (options.json) {
    Json json = {{"version", kProfileVersion}};
    json.update(Summary(profile));
    json.update(ProfileToJson(profile));
    fmt::print("{}", FormatJson(json));
    return RunStatus::kClean;
  }
  PrintTable({profile});
  fmt::print("\n");
  for (const auto& [section, figures] : profile.sections) {
    for (const auto& [key, value] : figures) fmt::print("{}.{} = {}\n", section, key, value);
  }
  return RunStatus::kClean;
}

const SubcommandRegistration kList([] {
  auto options = std::make_shared<ProfilesOptions>();
  return Subcommand{"profiles list",
                    "List the built-in chips",
                    "  tilecheck profiles list",
                    {{"--json", "Print one JSON document", &options->json}},
                    [options] { return List(*options); }};
});

const SubcommandRegistration kShow([] {
  auto options = std::make_shared<ProfilesOptions>();
  return Subcommand{
      "profiles show",
      "Print every figure of one chip",
      "  tilecheck profiles show Ascend910B4\n  tilecheck profiles show 910B1:vector_cores=8 --json > small.json",
      {{"NAME_OR_FILE", "A chip, a platform INI, or a JSON profile", &options->spec, true},
       {"--json", "Print one JSON document, which is itself a profile file", &options->json}},
      [options] { return Show(*options); }};
});

}  // namespace
}  // namespace tilecheck

#include "harness/profiles/load_profile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <climits>

#include "harness/files/profile_json.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "harness/profiles/hardware_info.h"
#include "harness/profiles/hccl_topology.h"
#include "harness/profiles/platform_ini.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

struct Shorthand {
  std::string_view name;
  const char* section;
  const char* key;
};

constexpr Shorthand kShorthands[] = {{"cores", "SoCInfo", "ai_core_cnt"},
                                     {"cube_cores", "SoCInfo", "cube_core_cnt"},
                                     {"vector_cores", "SoCInfo", "vector_core_cnt"},
                                     {"ub_bytes", "AICoreSpec", "ub_size"},
                                     {"l1_bytes", "AICoreSpec", "l1_size"},
                                     {"l0a_bytes", "AICoreSpec", "l0_a_size"},
                                     {"l0b_bytes", "AICoreSpec", "l0_b_size"},
                                     {"l0c_bytes", "AICoreSpec", "l0_c_size"},
                                     {"l2_bytes", "SoCInfo", "l2_size"},
                                     {"memory_bytes", "SoCInfo", "memory_size"}};

bool IsWholeNumber(const std::string& text) {
  return !text.empty() && text.size() <= 18 && text.find_first_not_of("0123456789") == std::string::npos;
}

// Findings and case files store a profile as JSON, where two names that are not UTF-8 could become one.
void RequireUtf8Names(const PlatformProfile& profile) {
  for (const auto& [section, figures] : profile.sections) {
    for (const auto& [key, value] : figures) {
      try {
        static_cast<void>(Json(section + "." + key).dump());
      } catch (const Json::type_error&) {
        throw InputError(fmt::format("profile {}: the name {}.{} is not UTF-8", profile.name, section, key));
      }
    }
  }
}

void Override(PlatformProfile& profile, const std::string& assignment) {
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos)
    throw InputError(fmt::format("profile override \"{}\": expected figure=value", assignment));
  const std::string name(Trim(assignment.substr(0, equals)));
  const std::string value(Trim(assignment.substr(equals + 1)));
  if (const size_t dot = name.find('.'); dot != std::string::npos) {
    const auto [section, key] = UsualSpelling(name.substr(0, dot), name.substr(dot + 1));
    profile.sections[section][key] = value;
    return;
  }
  const Shorthand* figure = FindNamed(kShorthands, name);
  if (figure == nullptr) throw InputError(UnknownName("profile figure", name, NamesOf(kShorthands)));
  if (!IsWholeNumber(value))
    throw InputError(fmt::format("profile override {}: expected a whole number, found \"{}\"", name, value));
  auto& soc = profile.sections["SoCInfo"];
  if (name.ends_with("cores") && !profile.HasSplitCores()) {
    soc["ai_core_cnt"] = value;
    return;
  }
  if (name == "cores") soc["vector_core_cnt"] = value;
  if (name == "cores" || name == "cube_cores") soc["ai_core_cnt"] = soc["cube_core_cnt"] = value;
  profile.sections[figure->section][figure->key] = value;
}

PlatformProfile Builtin(const std::string& name) {
  if (auto profile = FindBuiltinProfile(name)) return std::move(*profile);
  throw InputError(UnknownName("profile", name, NamesOf(AllBuiltinProfiles())) + "; no file has that name either");
}

PlatformProfile FromJsonFile(const fs::path& path) {
  const Json json = ReadJsonFile(path);
  const JsonNode root(json, path.string());
  if (const auto info = root.Find("hardware_info")) return ProfileFromHardwareInfo(*info);
  if (!root.Find("figures")) root.Fail(R"(not a profile: expected "figures" or "hardware_info")");
  root.Version(kProfileVersion);
  const auto base = root.Find("extends");
  return ProfileFromJson(root, "", base ? base->Parsed(Builtin) : PlatformProfile{});
}

PlatformProfile FromFile(const fs::path& path) {
  PlatformProfile profile = Lowercase(path.extension().string()) == ".json"
                                ? FromJsonFile(path)
                                : ParsePlatformIni(ReadFile(path), path.string());
  profile.name = path.stem().string();
  RequireUtf8Names(profile);
  HcclTopologyOf(profile);
  for (const Shorthand& figure : kShorthands) {
    const std::string& text = profile.Text(figure.section, figure.key);
    const bool needed = figure.name == "cores" || figure.name == "ub_bytes";
    if (text.empty() ? needed : !IsWholeNumber(text)) {
      throw InputError(fmt::format("{}: {}.{}: {}", path.string(), figure.section, figure.key,
                                   text.empty() ? "is missing" : "expected a whole number, found \"" + text + "\""));
    }
  }
  return profile;
}

}  // namespace

void KeepProfile(const PlatformProfile& profile, CaseFile& file) {
  if (FindBuiltinProfile(profile.name) != profile) file.profiles[profile.name] = profile;
}

PlatformProfile LoadProfile(const std::string& spec, const ProfileScope& scope) {
  if (spec.size() > PATH_MAX) throw InputError(fmt::format("a profile's name has at most {} bytes", PATH_MAX));
  if (const auto defined = scope.defined.find(spec); defined != scope.defined.end()) return defined->second;
  std::error_code ignored;
  if (fs::is_regular_file(scope.folder / spec, ignored)) return FromFile(scope.folder / spec);
  if (const size_t colon = spec.rfind(':'); colon != std::string::npos) {
    PlatformProfile profile = LoadProfile(spec.substr(0, colon), scope);
    const std::vector<std::string> overrides = Split(spec.substr(colon + 1), ',');
    for (const std::string& assignment : overrides) Override(profile, assignment);
    RequireUtf8Names(profile);
    profile.name += fmt::format(":{}", fmt::join(overrides, ","));
    HcclTopologyOf(profile);  // A mistake in it is told now, and not when an operator first asks.
    return profile;
  }
  if (Lowercase(spec) == "compat")
    return CompatProfile(scope.default_family.empty() ? "ascend910b" : scope.default_family);
  return Builtin(spec);
}

}  // namespace tilecheck

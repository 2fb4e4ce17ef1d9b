#include "harness/profiles/builtin_profiles.h"

#include <algorithm>

#include "harness/files/profile_json.h"
#include "harness/model/names.h"

namespace tilecheck {

extern const char* const kBuiltinProfilesJson;

namespace {

constexpr std::string_view kCompatPrefix = "compat-";

struct CompatChip {
  std::string_view name;
  const char* short_soc;
  const char* npu_arch;
};

// As the ops-math executor has them, the misspelt Kirin and the missing architectures included.
constexpr CompatChip kCompatChips[] = {{"ascend910b", "Ascend910B", "2201"},
                                       {"ascend910_93", "Ascend910_93", "2201"},
                                       {"ascend950", "Ascend950", "3510"},
                                       {"ascend910", "Ascend910", "1001"},
                                       {"ascend310p", "Ascend310P", "2002"},
                                       {"ascend310b", "Ascend310B", ""},
                                       {"kirinx90", "KrinX90", ""},
                                       {"kirin9030", "Kirin9030", ""},
                                       {"mc62", "MC62", ""},
                                       {"ascend610lite", "Ascend610Lite", ""},
                                       {"ascend031", "Ascend031", ""},
                                       {"ascend035", "Ascend035", ""}};

std::string Canonical(const std::string& name) {
  std::string lower = Lowercase(Trim(name));
  if (!lower.empty() && std::isdigit(static_cast<unsigned char>(lower[0])) != 0) lower.insert(0, "ascend");
  return lower == "ascend910_95" ? "ascend950" : lower;  // The family's earlier name.
}

}  // namespace

const std::vector<PlatformProfile>& BuiltinChips() {
  static const auto kChips = [] {
    std::vector<PlatformProfile> chips;
    const Json json = ParseJson(kBuiltinProfilesJson, "built-in profiles");
    for (const JsonNode& node : JsonNode(json, "built-in profiles").Items()) {
      const auto base = node.Find("extends");
      chips.push_back(ProfileFromJson(node, node.At("name").String(),
                                      base ? *FindNamed(chips, base->String()) : PlatformProfile{}));
    }
    return chips;
  }();
  return kChips;
}

std::pair<std::string, std::string> UsualSpelling(const std::string& section, const std::string& key) {
  static const auto kByLowercase = [] {
    std::map<std::string, std::string> spellings;
    for (const PlatformProfile& chip : BuiltinChips()) {
      for (const auto& [name, figures] : chip.sections) {
        spellings.emplace(Lowercase(name), name);
        for (const auto& [figure, value] : figures) spellings.emplace(Lowercase(name + "." + figure), figure);
      }
    }
    return spellings;
  }();
  const auto spell = [](const std::string& path, const std::string& typed) {
    const auto known = kByLowercase.find(Lowercase(path));
    return known == kByLowercase.end() ? typed : known->second;
  };
  return {spell(section, section), spell(section + "." + key, key)};
}

PlatformProfile CompatProfile(const std::string& family) {
  const CompatChip* chip = FindNamed(kCompatChips, family);
  return {.name = std::string(kCompatPrefix) + family,
          .sections = {{"version",
                        {{"Short_SoC_version", chip != nullptr ? chip->short_soc : ""},
                         {"NpuArch", chip != nullptr ? chip->npu_arch : ""}}},
                       {"SoCInfo", {{"ai_core_cnt", "64"}, {"l2_size", "33554432"}, {"core_type_list", "AICore"}}},
                       {"AICoreSpec",
                        {{"ub_size", "262144"},
                         {"l1_size", "524288"},
                         {"l0_a_size", "65536"},
                         {"l0_b_size", "65536"},
                         {"l0_c_size", "131072"},
                         {"bt_size", "0"},
                         {"load3d_constraints", "1"},
                         {"cube_freq", "cube_freq"}}},
                       {"AICoreintrinsicDtypeMap",
                        {{"Intrinsic_data_move_l12ub", "float16"}, {"Intrinsic_data_move_l0c2ub", "float16"}}}},
          .core_type = "AiCore"};
}

std::vector<PlatformProfile> AllBuiltinProfiles() {
  std::vector<PlatformProfile> profiles = BuiltinChips();
  for (const CompatChip& chip : kCompatChips) {
    if (*chip.npu_arch != '\0') profiles.push_back(CompatProfile(std::string(chip.name)));
  }
  return profiles;
}

std::optional<PlatformProfile> FindBuiltinProfile(const std::string& name) {
  const std::string wanted = Canonical(name);
  if (wanted.starts_with(kCompatPrefix)) {
    const std::string family = Canonical(wanted.substr(kCompatPrefix.size()));
    if (FindNamed(kCompatChips, family) == nullptr) return std::nullopt;
    return CompatProfile(family);
  }
  for (const PlatformProfile& chip : BuiltinChips()) {
    if (Lowercase(chip.name) == wanted || chip.Family() == wanted) return chip;
  }
  return std::nullopt;
}

}  // namespace tilecheck

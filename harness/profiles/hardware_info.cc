#include "harness/profiles/hardware_info.h"

#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"

namespace tilecheck {
namespace {

struct Mapping {
  std::string_view name;
  const char* section;
  const char* key;
};

constexpr Mapping kMappings[] = {{"CORE_NUM", "SoCInfo", "ai_core_cnt"},
                                 {"cube_core_cnt", "SoCInfo", "cube_core_cnt"},
                                 {"vector_core_cnt", "SoCInfo", "vector_core_cnt"},
                                 {"core_type_list", "SoCInfo", "core_type_list"},
                                 {"L2_SIZE", "SoCInfo", "l2_size"},
                                 {"UB_SIZE", "AICoreSpec", "ub_size"},
                                 {"L1_SIZE", "AICoreSpec", "l1_size"},
                                 {"L0A_SIZE", "AICoreSpec", "l0_a_size"},
                                 {"L0B_SIZE", "AICoreSpec", "l0_b_size"},
                                 {"L0C_SIZE", "AICoreSpec", "l0_c_size"},
                                 {"BT_SIZE", "AICoreSpec", "bt_size"},
                                 {"load3d_constraints", "AICoreSpec", "load3d_constraints"},
                                 {"lut_type", "AICoreSpec", "lut_type"},
                                 {"socVersion", "version", "Short_SoC_version"},
                                 {"NpuArch", "version", "NpuArch"}};

// The JSON says only whether an intrinsic exists. These are the dtypes that test harnesses give it.
const char* IntrinsicDtypes(const std::string& intrinsic) {
  if (intrinsic == "Intrinsic_data_move_l12bt") return "bf16";
  return intrinsic == "Intrinsic_mmad" ? "s8s4" : "float16";
}

}  // namespace

PlatformProfile ProfileFromHardwareInfo(const JsonNode& node) {
  PlatformProfile profile{.sections = {{"SoCInfo", {{"core_type_list", "AICore"}}}}, .core_type = "AiCore"};
  for (const JsonNode& entry : node.Members()) {
    if (const Mapping* mapping = FindNamed(kMappings, entry.Key())) {
      profile.sections[mapping->section][mapping->key] =
          entry.Value().is_string() ? entry.String() : std::to_string(entry.Integer(0, INT64_MAX));
    } else if (entry.Key().starts_with("Intrinsic_") && entry.Bool()) {
      profile.sections["AICoreintrinsicDtypeMap"][entry.Key()] = IntrinsicDtypes(entry.Key());
    }
  }
  if (const auto chip = FindBuiltinProfile(profile.Soc())) {
    auto& version = profile.sections["version"];
    version["Short_SoC_version"] = chip->Text("version", "Short_SoC_version");
    version.emplace("NpuArch", chip->Text("version", "NpuArch"));
  }
  return profile;
}

}  // namespace tilecheck

#include "fakers/host/platform/active_profile.h"

#include <cstdlib>

#include "fakers/host/platform/platform_contents.h"
#include "fakers/host/platform/platform_manager.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

fe::IntrinsicDtypes Intrinsics(const PlatformProfile& profile, const std::string& section,
                               std::string_view prefix = "") {
  fe::IntrinsicDtypes intrinsics;
  if (!profile.sections.contains(section)) return intrinsics;
  for (const auto& [name, dtypes] : profile.sections.at(section)) {
    if (name.starts_with(prefix)) intrinsics[name] = Split(dtypes, ',');
  }
  return intrinsics;
}

// Fills `fields` from the section's figures, whose keys are listed in the same order.
template <class... Fields>
void Read(const PlatformProfile& profile, const char* section, std::string_view keys, Fields&... fields) {
  const std::vector<std::string> names = Split(keys, ',');
  auto name = names.begin();
  const auto read = [&]<class Field>(Field& field) {
    const std::string& text = profile.Text(section, *name++);
    if (!text.empty()) field = static_cast<Field>(std::strtod(text.c_str(), nullptr));
  };
  (read(fields), ...);
}

}  // namespace

fe::PlatFormInfos MakePlatformInfos(const PlatformProfile& profile) {
  fe::PlatFormInfos platform;
  platform.Init();
  for (auto sections = profile.sections; auto& [label, section] : sections) platform.SetPlatformRes(label, section);
  fe::IntrinsicDtypes ai_core = Intrinsics(profile, "AICoreintrinsicDtypeMap");
  fe::IntrinsicDtypes vector_core = Intrinsics(profile, "VectorCoreintrinsicDtypeMap");
  platform.SetAICoreIntrinsicDtype(ai_core);
  platform.SetVectorCoreIntrinsicDtype(vector_core);
  if (profile.Figure("AICoreSpec", "support_fixpipe") != 0) {
    platform.SetFixPipeDtypeMap(Intrinsics(profile, "AICoreintrinsicDtypeMap", "Intrinsic_fix_pipe_"));
  }
  const char* usual_cores = profile.HasSplitCores() ? "VectorCore" : "AiCore";
  platform.SetCoreNumByCoreType(profile.core_type.empty() ? usual_cores : profile.core_type);
  return platform;
}

fe::PlatformInfo MakePlatformFigures(const PlatformProfile& profile) {
  fe::PlatformInfo info;
  const auto version = [&](const char* key) { return profile.Text("version", key); };
  info.str_info = {version("AIC_version"), version("CCEC_AIC_version"), version("CCEC_AIV_version"),
                   version("Compiler_aicpu_support_os"), version("Short_SoC_version")};
  fe::SoCInfo& soc = info.soc_info;
  Read(profile, "version", "Arch_type,Chip_type", soc.arch_type, soc.chip_type);
  Read(profile, "SoCInfo", "ai_core_cnt,vector_core_cnt,ai_cpu_cnt,memory_size,l2_size,l2PageNum,task_num",
       soc.ai_core_cnt, soc.vector_core_cnt, soc.ai_cpu_cnt, soc.memory_size, soc.l2_size, soc.l2PageNum, soc.task_num);
  soc.memory_type = profile.Figure("SoCInfo", "memory_type") == 0 ? fe::DDR : fe::HBM;
  soc.l2_type = profile.Figure("SoCInfo", "l2_type") == 0 ? fe::Cache : fe::Buff;

  const auto read_core = [&](const char* section, auto& core) {
    Read(profile, section,
         "vec_calc_size,smask_buffer,ub_size,ubblock_size,ubbank_size,ubbank_num,ubburst_in_one_block,ubbank_group_num",
         core.vec_calc_size, core.smask_buffer, core.ub_size, core.ubblock_size, core.ubbank_size, core.ubbank_num,
         core.ubburst_in_one_block, core.ubbank_group_num);
  };
  const auto read_rates = [&](const char* section, auto& rates) {
    Read(profile, section,
         "ddr_rate,ddr_read_rate,ddr_write_rate,l2_rate,l2_read_rate,l2_write_rate,ub_to_l2_rate,ub_to_ddr_rate",
         rates.ddr_rate, rates.ddr_read_rate, rates.ddr_write_rate, rates.l2_rate, rates.l2_read_rate,
         rates.l2_write_rate, rates.ub_to_l2_rate, rates.ub_to_ddr_rate);
  };
  fe::AiCoreSpec& cube = info.ai_core_spec;
  read_core("AICoreSpec", cube);
  Read(profile, "AICoreSpec", "cube_freq,cube_m_size,cube_n_size,cube_k_size,l0_a_size,l0_b_size,l0_c_size,l1_size",
       cube.cube_freq, cube.cube_m_size, cube.cube_n_size, cube.cube_k_size, cube.l0_a_size, cube.l0_b_size,
       cube.l0_c_size, cube.l1_size);
  Read(profile, "AICoreSpec", "unzip_engines,unzip_max_ratios,unzip_channels,unzip_is_tight,cube_vector_split,sparsity",
       cube.unzip_engines, cube.unzip_max_ratios, cube.unzip_channels, cube.unzip_is_tight, cube.cube_vector_split,
       cube.sparsity);
  fe::AiCoreMemoryRates& rates = info.ai_core_memory_rates;
  read_rates("AICoreMemoryRates", rates);
  Read(profile, "AICoreMemoryRates", "l1_to_l0_a_rate,l1_to_l0_b_rate,l1_to_ub_rate,l0_c_to_ub_rate,ub_to_l1_rate",
       rates.l1_to_l0_a_rate, rates.l1_to_l0_b_rate, rates.l1_to_ub_rate, rates.l0_c_to_ub_rate, rates.ub_to_l1_rate);
  fe::VectorCoreSpec& vector = info.vector_core_spec;
  read_core("VectorCoreSpec", vector);
  Read(profile, "VectorCoreSpec", "vec_freq,vector_reg_size,predicate_reg_size,address_reg_size,alignment_reg_size",
       vector.vec_freq, vector.vector_reg_size, vector.predicate_reg_size, vector.address_reg_size,
       vector.alignment_reg_size);
  read_rates("VectorCoreMemoryRates", info.vector_core_memory_rates);
  Read(profile, "CPUCache", "AICPUSyncBySW,TSCPUSyncBySW", info.cpucache.AICPUSyncBySW, info.cpucache.TSCPUSyncBySW);
  info.ai_core_intrinsic_dtype_map = Intrinsics(profile, "AICoreintrinsicDtypeMap");
  info.vector_core_intrinsic_dtype_map = Intrinsics(profile, "VectorCoreintrinsicDtypeMap");
  return info;
}

void ActivateProfile(const PlatformProfile& profile) {
  const std::string soc = profile.Soc();
  for (auto* manager : {&fe::PlatformInfoManager::Instance(), &fe::PlatformInfoManager::GeInstance()}) {
    manager->platform_info_map_[soc] = MakePlatformFigures(profile);
    manager->platform_infos_map_[soc] = MakePlatformInfos(profile);
    manager->opti_compilation_info_.soc_version = soc;
    manager->opti_compilation_infos_.Init();
    manager->opti_compilation_infos_.SetSocVersion(soc);
  }
}

PlatformProfile ProfileOf(fe::PlatFormInfos& platform) {
  PlatformProfile profile = platform.Contents().chip;
  const uint32_t cores = platform.GetCoreNum();
  const bool counts_vectors =
      cores != platform.GetCoreNumByType("AiCore") && cores != 0 && cores == platform.GetCoreNumByType("VectorCore");
  profile.core_type = counts_vectors ? "VectorCore" : "AiCore";
  return profile;
}

}  // namespace tilecheck

// The older description of a chip, as plain structs. InferShape functions get it from PlatformInfoManager.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// CANN's header leaks these names, and operators rely on it.
using std::map;
using std::string;
using std::vector;

namespace fe {

enum MemoryType { DDR, HBM };
enum L2Type { Cache, Buff };
enum JitCompileMode { REUSE_BINARY, COMPILE_ONLINE, AUTO };

/// The dtypes that each intrinsic supports.
using IntrinsicDtypes = std::map<std::string, std::vector<std::string>>;

struct StrInfo {
  std::string aic_version, ccec_aic_version, ccec_aiv_version, is_support_ai_cpu_compiler, short_soc_version;
};

struct SoCInfo {
  uint32_t ai_core_cnt{}, vector_core_cnt{}, ai_cpu_cnt{};
  MemoryType memory_type{};
  uint64_t memory_size{};
  L2Type l2_type{};
  uint64_t l2_size{};
  uint32_t l2PageNum{}, task_num{};
  int32_t arch_type = -1, chip_type = -1;
};

struct AiCoreSpec {
  double cube_freq;
  uint64_t cube_m_size, cube_n_size, cube_k_size, vec_calc_size, l0_a_size, l0_b_size, l0_c_size, l1_size, smask_buffer,
      ub_size, ubblock_size, ubbank_size, ubbank_num, ubburst_in_one_block, ubbank_group_num;
  uint32_t unzip_engines, unzip_max_ratios, unzip_channels;
  uint8_t unzip_is_tight, cube_vector_split, sparsity;
};

struct AiCoreMemoryRates {
  double ddr_rate, ddr_read_rate, ddr_write_rate, l2_rate, l2_read_rate, l2_write_rate, l1_to_l0_a_rate,
      l1_to_l0_b_rate, l1_to_ub_rate, l0_c_to_ub_rate, ub_to_l2_rate, ub_to_ddr_rate, ub_to_l1_rate;
};

struct VectorCoreSpec {
  double vec_freq;
  uint64_t vec_calc_size, smask_buffer, ub_size, ubblock_size, ubbank_size, ubbank_num, ubburst_in_one_block,
      ubbank_group_num, vector_reg_size, predicate_reg_size, address_reg_size, alignment_reg_size;
};

struct VectorCoreMemoryRates {
  double ddr_rate, ddr_read_rate, ddr_write_rate, l2_rate, l2_read_rate, l2_write_rate, ub_to_l2_rate, ub_to_ddr_rate;
};

struct CPUCache {
  uint32_t AICPUSyncBySW, TSCPUSyncBySW;
};

struct SoftwareSpec {
  bool jit_compile_default_value = false;
  JitCompileMode jit_compile_mode = AUTO;
};

struct PlatformInfo {
  StrInfo str_info;
  SoCInfo soc_info;
  AiCoreSpec ai_core_spec{};
  AiCoreMemoryRates ai_core_memory_rates{};
  IntrinsicDtypes ai_core_intrinsic_dtype_map;
  VectorCoreSpec vector_core_spec{};
  VectorCoreMemoryRates vector_core_memory_rates{};
  CPUCache cpucache{};
  IntrinsicDtypes vector_core_intrinsic_dtype_map;
  SoftwareSpec software_spec;
};

struct OptionalInfo {
  std::string soc_version, core_type;
  uint32_t ai_core_num{};
  std::string l1_fusion_flag;
};

}  // namespace fe

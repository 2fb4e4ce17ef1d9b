#include "fakers/host/platform/platform_contents.h"

#include "fakers/host/platform/earlier_toolkit.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"

namespace fe {
namespace {

using platform_ascendc::SocVersion;

// Global because the tests make their platforms themselves.
bool architecture_follows_name = false;
std::string chip_named_last;

struct Family {
  std::string_view name;
  SocVersion soc;
};

constexpr Family kFamilies[] = {{"Ascend910", SocVersion::ASCEND910},
                                {"Ascend910B", SocVersion::ASCEND910B},
                                {"Ascend910_93", SocVersion::ASCEND910B},
                                {"Ascend950", SocVersion::ASCEND950},
                                {"Ascend310", SocVersion::ASCEND310},
                                {"Ascend310B", SocVersion::ASCEND310B},
                                {"Ascend310P", SocVersion::ASCEND310P},
                                {"Ascend350", SocVersion::ASCEND350},
                                {"Ascend031", SocVersion::ASCEND031},
                                {"Ascend035", SocVersion::ASCEND035},
                                {"Ascend610", SocVersion::ASCEND610},
                                {"Ascend610Lite", SocVersion::ASCEND610Lite},
                                {"AS31XM1", SocVersion::AS31XM1},
                                {"BS9SX1A", SocVersion::BS9SX1A},
                                {"BS9SX2A", SocVersion::BS9SX2A},
                                {"Hi3796CV300CS", SocVersion::HI3796CV300CS},
                                {"Hi3796CV300ES", SocVersion::HI3796CV300ES},
                                {"Kirin9030", SocVersion::KIRIN9030},
                                {"KirinX90", SocVersion::KIRINX90},
                                {"MC32DM11A", SocVersion::MC32DM11A},
                                {"MC61AM21A", SocVersion::MC61AM21A},
                                {"MC62", SocVersion::MC62},
                                {"SD3403", SocVersion::SD3403}};

}  // namespace

void PlatFormInfosImpl::Refresh() {
  const auto core = [&](const char* key) { return chip.Figure("AICoreSpec", key); };
  memory_bytes = {core("l0_a_size"),
                  core("l0_b_size"),
                  core("l0_c_size"),
                  core("l1_size"),
                  chip.Figure("SoCInfo", "l2_size"),
                  core("ub_size"),
                  chip.Figure("SoCInfo", "memory_size"),
                  core("fb0_size"),
                  core("bt_size")};
  cube_cores = static_cast<uint32_t>(chip.CubeCores());
  vector_cores = static_cast<uint32_t>(chip.VectorCores());
  vector_register_bytes = static_cast<uint32_t>(core("vector_reg_width"));
  const Family* family = tilecheck::FindNamed(kFamilies, chip.Text("version", "Short_SoC_version"));
  soc = family != nullptr ? family->soc : SocVersion::RESERVED_VERSION;
  arch = chip.NpuArch() != 0 ? static_cast<NpuArch>(chip.NpuArch()) : NpuArch::DAV_RESV;
  if (arch != NpuArch::DAV_RESV || !architecture_follows_name) return;
  const auto named = tilecheck::FindBuiltinProfile(chip.Family());
  if (!named) return;
  chip_named_last = named->name;
  arch = static_cast<NpuArch>(named->NpuArch());
  // The family may have had another name then.
  family = tilecheck::FindNamed(kFamilies, named->Text("version", "Short_SoC_version"));
  if (family != nullptr) soc = family->soc;
}

}  // namespace fe

void tilecheck::TellArchitectureByChipName() { fe::architecture_follows_name = true; }

const std::string& tilecheck::ChipNamedByEarlierTest() { return fe::chip_named_last; }

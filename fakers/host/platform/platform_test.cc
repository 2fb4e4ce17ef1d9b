#include "fakers/host/platform/active_profile.h"
#include "fakers/host/platform/platform_ascendc.h"
#include "fakers/host/platform/platform_manager.h"
#include "harness/files/json.h"
#include "harness/profiles/builtin_profiles.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using platform_ascendc::CoreMemType;
using platform_ascendc::PlatformAscendC;
using platform_ascendc::PlatformAscendCManager;

static_assert(sizeof(fe::PlatFormInfos) == 24 && sizeof(PlatformAscendC) == 16);

uint64_t Bytes(const PlatformAscendC& chip, CoreMemType memory) {
  uint64_t bytes = 0xdead;
  chip.GetCoreMemSize(memory, bytes);
  return bytes;
}

void ExpectGetters(const PlatformAscendC& chip, const Json& expected) {
  const std::map<std::string, uint64_t> getters = {{"GetCoreNum", chip.GetCoreNum()},
                                                   {"GetCoreNumAic", chip.GetCoreNumAic()},
                                                   {"GetCoreNumAiv", chip.GetCoreNumAiv()},
                                                   {"GetCoreNumVector", chip.GetCoreNumVector()},
                                                   {"GetVecRegLen", chip.GetVecRegLen()},
                                                   {"GetCurNpuArch", static_cast<uint64_t>(chip.GetCurNpuArch())},
                                                   {"GetSocVersion", static_cast<uint64_t>(chip.GetSocVersion())},
                                                   {"GetLibApiWorkSpaceSize", chip.GetLibApiWorkSpaceSize()}};
  for (const auto& [name, value] : getters) EXPECT_EQ(value, expected.at(name).get<uint64_t>()) << name;
  for (int memory = 0; const char* name : {"L0_A", "L0_B", "L0_C", "L1", "L2", "UB", "HBM", "FB", "BT"}) {
    EXPECT_EQ(Bytes(chip, static_cast<CoreMemType>(memory++)), expected.at("GetCoreMemSize").at(name).get<uint64_t>())
        << name;
  }
  for (const Json& call : expected.at("CalcTschBlockDim")) {
    const Json& arguments = call.at("args");
    EXPECT_EQ(chip.CalcTschBlockDim(arguments[0], arguments[1], arguments[2]), call.at("result").get<uint32_t>())
        << call;
  }
}

TEST(Platform, AnswersAsTheRealLibrariesDid) {
  TILECHECK_SKIP_WITHOUT_REFERENCE_DATA();
  const Json measured = Json::parse(ReadFile(ReferencePath("platform_expected.json")));
  for (const auto& [soc, expected] : measured.at("ini_raw").items()) {
    for (const std::string& spec : {ReferencePath("platform/" + soc + ".ini").string(), soc}) {
      SCOPED_TRACE(spec);
      fe::PlatFormInfos platform = MakePlatformInfos(LoadProfile(spec));
      ExpectGetters(PlatformAscendC(&platform), measured.at("ini_manager").at(soc));
      for (const auto& [core_type, count] : expected.at("GetCoreNum_after_SetCoreNumByCoreType").items()) {
        platform.SetCoreNumByCoreType(core_type);
        EXPECT_EQ(platform.GetCoreNum(), count.get<uint32_t>()) << core_type;
      }
      platform.SetCoreNum(0);
      ExpectGetters(PlatformAscendC(&platform), expected);
    }
    ExpectGetters(*PlatformAscendCManager::GetInstance(soc.c_str()), measured.at("ini_manager").at(soc));
  }
  for (const auto& [family, expected] : measured.at("synthetic").items()) {
    SCOPED_TRACE(family);
    fe::PlatFormInfos platform = MakePlatformInfos(CompatProfile(family));
    ExpectGetters(PlatformAscendC(&platform), expected);
  }
}

TEST(Platform, SeesFiguresThatATestSetsLater) {
  fe::PlatFormInfos platform;
  platform.Init();
  PlatformAscendC chip(&platform);
  EXPECT_EQ(chip.GetLibApiWorkSpaceSize(), UINT32_MAX);
  fe::PlatFormInfos copy = platform;
  fe::PlatFormInfos::Section core = {{"ub_size", "65536"}};
  fe::PlatFormInfos::Section version = {{"Short_SoC_version", "Ascend910_93"}};
  copy.SetPlatformRes("AICoreSpec", core);
  EXPECT_EQ(Bytes(chip, CoreMemType::UB), 65536);
  copy.SetPlatformRes("version", version);
  chip.ReserveLocalMemory(platform_ascendc::ReservedSize::RESERVED_SIZE_16K);
  EXPECT_EQ(Bytes(chip, CoreMemType::UB), 65536 - 256 - 16384);
  std::string value;
  EXPECT_FALSE(platform.GetPlatformRes("AICoreSpec", "l1_size", value));
}

TEST(Platform, TheManagersAnswerForTheActiveProfile) {
  ActivateProfile(LoadProfile("Ascend910B1:vector_cores=8"));
  fe::PlatformInfo figures;
  fe::OptionalInfo options;
  ASSERT_EQ(fe::PlatformInfoManager::Instance().GetPlatformInfoWithOutSocVersion(figures, options), 0);
  EXPECT_EQ(figures.str_info.short_soc_version, "Ascend910B");
  EXPECT_EQ(figures.soc_info.vector_core_cnt, 8);
  EXPECT_EQ(figures.ai_core_spec.l0_c_size, 131072);
  EXPECT_THAT(figures.ai_core_intrinsic_dtype_map["Intrinsic_mmad"], testing::Contains("f162f32"));
  EXPECT_EQ(PlatformAscendCManager::GetInstance()->GetCoreNumAiv(), 8);
  EXPECT_EQ(PlatformAscendCManager::GetInstance("no such chip"), nullptr);
}

TEST(Platform, ConvertsBackToAProfile) {
  for (const PlatformProfile& profile : AllBuiltinProfiles()) {
    fe::PlatFormInfos platform = MakePlatformInfos(profile);
    EXPECT_EQ(ProfileOf(platform).sections, profile.sections);
    EXPECT_EQ(MakePlatformInfos(ProfileOf(platform)).GetCoreNum(), platform.GetCoreNum()) << profile.name;
  }
}

}  // namespace
}  // namespace tilecheck

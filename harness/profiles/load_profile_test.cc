#include "harness/profiles/load_profile.h"

#include "harness/profiles/builtin_profiles.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

TEST(LoadProfile, FindsChipsAndFamiliesInAnyCase) {
  const std::pair<const char*, const char*> kNames[] = {
      {"ascend910b4", "Ascend910B4"},     {"910B", "Ascend910B1"},           {"910A", "Ascend910A"},
      {"Ascend910_93", "Ascend910_9391"}, {"310p", "Ascend310P3"},           {"310B", "Ascend310B1"},
      {"950", "Ascend950PR_9599"},        {"compat-950", "compat-ascend950"}};
  for (const auto& [typed, name] : kNames) EXPECT_EQ(LoadProfile(typed).name, name);
  EXPECT_EQ(LoadProfile("compat", {.default_family = "ascend310p"}).NpuArch(), 2002U);
  EXPECT_THAT(InputErrorOf([] { LoadProfile("Ascend910B9"); }),
              HasSubstr(R"(unknown profile "Ascend910B9" (did you mean)"));
}

TEST(LoadProfile, OverridesSingleFigures) {
  const PlatformProfile split = LoadProfile("910b1:vector_cores=8, ub_bytes=1024,AICoreSpec.l1_size=7");
  EXPECT_EQ(split.name, "Ascend910B1:vector_cores=8,ub_bytes=1024,AICoreSpec.l1_size=7");
  EXPECT_EQ(split.VectorCores(), 8U);
  EXPECT_EQ(split.CubeCores(), 24U);
  EXPECT_EQ(split.UsableUbBytes(), 768U);
  EXPECT_EQ(split.Figure("AICoreSpec", "l1_size"), 7U);
  EXPECT_EQ(LoadProfile("compat:vector_cores=40").CubeCores(), 40U);
  EXPECT_THAT(InputErrorOf([] { LoadProfile("910b:ub_byte=1"); }), HasSubstr(R"(did you mean "ub_bytes")"));
  EXPECT_THAT(InputErrorOf([] { LoadProfile("910b:cores=-1"); }), HasSubstr("expected a whole number"));
}

TEST(LoadProfile, ReadsEachKindOfFile) {
  const ScratchFolder scratch;
  const ProfileScope scope{.folder = scratch.Path()};
  scratch.Write("芯片 a.ini",
                "\xEF\xBB\xBF# chip\r\n[version]\r\nSoC_version=Mine\r\n[SoCInfo]\r\n  ai_core_cnt = "
                "3\r\n[AICoreSpec]\r\nub_size=64\r\n"
                "[AICoreintrinsicDtypeMap]\r\n0=Intrinsic_vadd|" +
                    std::string(5000, 'f') + "\r\n");
  const PlatformProfile ini = LoadProfile("芯片 a.ini", scope);
  EXPECT_EQ(ini.Soc(), "Mine");
  EXPECT_EQ(ini.VectorCores(), 3U);
  EXPECT_EQ(ini.Text("AICoreintrinsicDtypeMap", "Intrinsic_vadd").size(), 5000U);

  scratch.Write(
      "hw.json",
      R"({"hardware_info": {"UB_SIZE": 128, "CORE_NUM": 5, "socVersion": "Ascend950", "Intrinsic_mmad": true}})");
  const PlatformProfile hardware = LoadProfile("hw.json:cores=6", scope);
  EXPECT_EQ(hardware.UbBytes(), 128U);
  EXPECT_EQ(hardware.CubeCores(), 6U);
  EXPECT_EQ(hardware.NpuArch(), 3510U);

  scratch.Write("own.json", R"({"version": 1, "extends": "910B4", "figures": {"AICoreSpec": {"ub_size": 256}}})");
  EXPECT_EQ(LoadProfile("own.json", scope).UbBytes(), 256U);
  EXPECT_EQ(LoadProfile("own.json", scope).VectorCores(), 40U);
}

TEST(LoadProfile, NamesWhatIsWrongInAFile) {
  const ScratchFolder scratch;
  const auto error = [&](const char* text) { return InputErrorOf([&] { LoadProfile(scratch.Write("p.ini", text)); }); };
  EXPECT_THAT(error("[SoCInfo]\nnonsense\n"), HasSubstr("p.ini: line 2"));
  EXPECT_THAT(error("[SoCInfo]\n\xB2\xE2=1\n"), HasSubstr("is not UTF-8"));
  EXPECT_THAT(error("[SoCInfo]\nai_core_cnt=2\n"), HasSubstr("AICoreSpec.ub_size: is missing"));
  EXPECT_THAT(error("[SoCInfo]\nai_core_cnt=two\n"), HasSubstr("SoCInfo.ai_core_cnt: expected a whole number"));
}

TEST(LoadProfile, LoadsEveryRealIni) {
  TILECHECK_SKIP_WITHOUT_REFERENCE_DATA();
  int loaded = 0;
  for (const auto& entry : std::filesystem::directory_iterator(ReferencePath("platform"))) {
    const PlatformProfile profile = LoadProfile(entry.path());
    EXPECT_GT(profile.UbBytes(), 0U) << entry.path();
    EXPECT_NE(profile.Family(), "") << entry.path();
    ++loaded;
  }
  EXPECT_EQ(loaded, 73);
}

TEST(BuiltinProfiles, HoldTheFiguresOfTheRealInis) {
  TILECHECK_SKIP_WITHOUT_REFERENCE_DATA();
  EXPECT_EQ(BuiltinChips().size(), 73U);
  for (const PlatformProfile& chip : BuiltinChips()) {
    EXPECT_EQ(LoadProfile(chip.name), chip);
    const PlatformProfile real = LoadProfile(ReferencePath("platform/" + chip.Soc() + ".ini"));
    for (const auto& [section, figures] : chip.sections) {
      if (section == "HCCL") continue;  // It describes a server, of which an INI file does not speak.
      for (const auto& [key, value] : figures) EXPECT_EQ(value, real.Text(section, key)) << chip.name << " " << key;
    }
  }
}

}  // namespace
}  // namespace tilecheck

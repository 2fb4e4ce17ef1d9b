// Files of every version that was ever written must open, and mean what they meant.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/files/case_file.h"
#include "harness/files/profile_json.h"
#include "harness/golden/golden_file.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/test_files.h"
#include "tests/parsers/samples.h"
#include "tools/app/session/project_file.h"
#include "tools/app/spec/finding_file.h"
#include "tools/campaign/store.h"
#include "tools/report/baseline/baseline.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;

TEST(Version1, CaseFile) {
  const CaseFile file = ReadCaseFile(Version1("cases.json"));
  EXPECT_EQ(file.op, "Op");
  EXPECT_EQ(file.profiles.at("small"),
            (PlatformProfile{
                "small", {{"SoCInfo", {{"ai_core_cnt", "2"}}}, {"AICoreSpec", {{"ub_size", "4096"}}}}, "AiCore"}));
  ASSERT_EQ(file.cases.size(), 2U);
  const Case& named = file.cases[0];
  EXPECT_EQ(ToString(named),
            "x=float16[1, 1, 2, 2, 16] NC1HWC0 view=bfloat16[2, 3] constants=(int64[2] {-9223372036854775808, "
            "9223372036854775807}, uint64[] {18446744073709551615}, float32[2, 2] {nan, inf, -inf, 0.5}, bool[2] {1, "
            "0}, int4[4]) on=true axis=-1 scale=0.5 mode=\"max\" pads=[1, 2] windows=[[1], [2, 3]] floor=-inf to=int8 "
            "none=[] table=int8[1] {7} deterministic -> y=float16[?] parts=([?], [3]) unused=null");
  EXPECT_EQ(named.inputs[0].tensors[0],
            (Tensor{{1, 1, 2, 2, 16}, DataType::kFloat16, Format::kNC1HWC0, Dims{2, 2}, Format::kNCHW, "1100"}));
  EXPECT_EQ(named.inputs[1].tensors[0].view, (View{{6, 2}, 1}));
  EXPECT_EQ(named.inputs[3].tensors[4].value, (Bytes{0x1f, 0x80}));
  EXPECT_EQ(TypeOf(named.attrs[8].value), AttrType::kListFloat);
  EXPECT_EQ(
      fmt::format("{}|{}|{} {}|{} {}|{}|{}", named.name, named.profile, named.deterministic, named.deterministic_level,
                  named.compile_info, named.compile_info_key, named.tiling_capacity, fmt::join(named.mask, " ")),
      R"(by name 尾|small|1 2|{"cores": 8} k|128|rng.* seed)");
  const Case& positional = file.cases[1];
  EXPECT_EQ(positional.inputs, (std::vector<Port>{{}, {.tensors = {{{4}, DataType::kInt8}}}}));
  EXPECT_EQ(positional.profile + "|" + positional.compile_info, "Ascend910B1|not JSON");
}

TEST(Version1, Golden) {
  const GoldenFile golden(Version1("golden.json"), "Op", "chip");
  const Bytes data = {0, 0,    0,    0, 0, 0,    0,    0x80, 0, 0, 0xc0, 0x7f, 0,
                      0, 0x80, 0x7f, 0, 0, 0x80, 0xff, 0,    0, 0, 0x40, 9};
  const Plan plan{
      UINT64_MAX,
      8,
      {0, 16777216},
      1,
      false,
      3,
      1024,
      2,
      {1, 2, 3},
      {4, 5, 6},
      data,
      32,
      {{"split.least", DataType::kInt64}, {"scales", DataType::kFloat32, 8, 4, true}, {"seed", DataType::kUint8, 24}}};
  EXPECT_TRUE(
      golden.Compare({.name = "accepted", .mask = {"seed"}}, {.status = Status::kAccepted, .plan = plan}).empty());
  EXPECT_TRUE(golden.Compare({.name = "rejected"}, {.status = Status::kRejected}).empty());
}

TEST(Version1, Finding) {
  const FindingFile file = ReadFindingFile(Version1("finding.json"));
  const Finding& finding = file.reproducer.finding;
  EXPECT_EQ(
      fmt::format("{} {} {} {}", file.spec.op_type, file.spec.folder, file.spec.with.at(0), file.spec.properties.at(0)),
      "Op /ops/op /sdk /ops/rules.cpp");
  EXPECT_EQ(fmt::format("{} {} {} {} {} {}: {}", ToString(finding.kind), ToString(finding.severity),
                        ToString(finding.reach.input_class), finding.location, finding.function, finding.subject,
                        finding.message),
            "state-leak error large op.cpp:3 Tiling block_dim: 8 after the first case, 4 alone");
  EXPECT_EQ(ToString(file.reproducer.cases.at(1)), "x=int8[4294967296]");
  EXPECT_EQ(file.profile, (PlatformProfile{"chip", {{"AICoreSpec", {{"ub_size", "4096"}}}}, "VectorCore"}));
}

TEST(Version1, Baseline) {
  const BaselineEntry entry = ReadBaseline(Version1("baseline.json")).at(0);
  EXPECT_EQ(entry.identity.Id(),
            (Identity{"Op", "division-by-zero", "rows", "op.cpp", "Split", "n = total / rows;", 1}.Id()));
  EXPECT_EQ(fmt::format("{}|{}|{}|{}|{}", entry.folder, entry.profile, entry.message, entry.comment,
                        ToString(entry.cases.at(0))),
            "math/op|chip|division by zero|Free text|x=int8[0]");
}

TEST(Version1, CampaignWithItsCorpus) {
  const Store store(Version1("campaign"));
  EXPECT_EQ(store.ReadRun().run, 2U);
  const TargetState state = store.Load({.key = "Op/chip"});
  EXPECT_EQ(ToString(state.reach), "9 of 10 lines, 2 tiling keys");
  EXPECT_EQ(state.Total(1).executions, 900U);
  EXPECT_EQ(ToString(state.corpus.at(0)), "x=int8[2]");
  EXPECT_EQ(ToString(state.findings.at(0).tracked.cases.at(0)), "x=int8[7]");
}

TEST(Version1, ProfileAndProjectFile) {
  const PlatformProfile profile = LoadProfile(Version1("profile.json"));
  EXPECT_EQ(fmt::format("{} {} {} {} {}", profile.Soc(), profile.core_type, profile.CubeCores(), profile.VectorCores(),
                        profile.Figure("SoCInfo", "l2_size")),
            "Mine VectorCore 24 8 0");
  const Project project = LoadProject(Version1("op"));
  EXPECT_EQ(project.with.at(0), Version1(""));
  EXPECT_THAT(project.flags, ElementsAre("-DMY_FEATURE"));
  EXPECT_THAT(project.profiles, ElementsAre("Ascend910B4"));
  EXPECT_EQ(project.cases, Version1("cases/op"));
  EXPECT_EQ(project.golden, Version1("golden/op"));
}

TEST(Versions, TheNewestOfEachFormatHasAFixture) {
  const std::pair<int64_t, const char*> kNewest[] = {{kCaseFileVersion, "cases.json"},
                                                     {kGoldenFileVersion, "golden.json"},
                                                     {kFindingFileVersion, "finding.json"},
                                                     {kBaselineVersion, "baseline.json"},
                                                     {kProfileVersion, "profile.json"},
                                                     {kProjectFileVersion, "tilecheck.json"},
                                                     {kCampaignVersion, "campaign/campaign.json"}};
  for (const auto& [version, name] : kNewest)
    EXPECT_EQ(ReadJsonFile(SourcePath(fmt::format("tests/fixtures/formats/v{}/{}", version, name)))["version"],
              version);
}

}  // namespace
}  // namespace tilecheck

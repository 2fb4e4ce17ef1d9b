// `run`, `check`, `add`, `bench` and `profiles`, as a user meets them.
#include "tests/scale_copy.h"

namespace tilecheck {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string CasesOf(const std::string& cases) { return R"({"version": 1, "cases": [)" + cases + "]}"; }
std::string Named(const std::string& name, const std::string& more = "") {
  return R"({"name": ")" + name + R"(", "inputs": {"x": {"shape": [4, 1000], "dtype": "half"}})" + more + "}";
}

TEST(Samples, MatchTheirGoldensAndKeepTheirProperties) {
  const CliResult run = Tilecheck({"check", "cases", "--runs", "300"});
  EXPECT_EQ(run.status, 0) << run.All();
  EXPECT_THAT(run.out, AllOf(HasSubstr("property tests passed"), Not(HasSubstr("orphan"))));
}

TEST(Run, NamesNestedFieldsAndGivesTheReasonForARejection) {
  const Json matmul = Tilecheck({"run", "cases/blocked_matmul", "--json"}).AsJson()["results"][0];
  EXPECT_EQ(matmul["data_hex"].get<std::string>().size(), 2 * matmul["data_size"].get<size_t>());
  EXPECT_EQ(matmul["fields"]["m.block"].get<int>() % 16, 0);
  const CliResult rejected = Tilecheck({"run", "cases/rms_norm", "--case", "rejects_gamma"});
  EXPECT_EQ(rejected.status, 0);
  EXPECT_THAT(rejected.out, AllOf(HasSubstr("rejected in tiling"), HasSubstr("gamma must have the shape")));
}

TEST(Check, TheLifeOfAGolden) {
  const ScaleCopy op;
  const auto golden = op.Folder() / "golden/Scale/Ascend910B1.json";
  op.Write("cases.json", CasesOf(Named("a") + "," + Named("b")));
  CliResult run = op.Run({"check", "."});
  EXPECT_EQ(run.status, 1) << run.All();
  EXPECT_THAT(run.out, HasSubstr("--update"));
  EXPECT_FALSE(std::filesystem::exists(golden.parent_path()));
  ASSERT_EQ(op.Run({"check", ".", "--update"}).status, 0);
  const std::string recorded = ReadFile(golden);

  op.Write("cases.json", CasesOf(Named("a")));
  run = op.Run({"check", ".", "--update"});
  EXPECT_THAT(run.out, HasSubstr("orphan golden \"b\""));
  EXPECT_EQ(ReadFile(golden), recorded);

  op.Edit("/ 2 / kBlockBytes", "/ 4 / kBlockBytes");
  run = op.Run({"check", ".", "--junit", "out.xml"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("case \"a\""), HasSubstr("fields.tile: 49088 -> 24544")));
  EXPECT_THAT(ReadFile(op.Folder() / "out.xml"), HasSubstr("<failure"));
  EXPECT_EQ(ReadFile(golden), recorded);

  op.Write("cases.json", CasesOf(Named("a", R"(, "mask": ["tile"])")));
  run = op.Run({"check", "."});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, AllOf(HasSubstr("1 of 1 case passed"), HasSubstr("NOT TESTED: golden golden/Scale")));
  EXPECT_EQ(op.Run({"check", ".", "--update", "--prune"}).status, 0);
  EXPECT_THAT(ReadFile(golden), Not(HasSubstr("\"b\"")));
}

TEST(Run, AFlatWalkOverAnArrayOfArraysIsNoFaultButAnIndexPastARowIs) {
  const ScaleCopy op;
  op.Edit(
      "auto* data =",
      "int64_t pads[4][2] = {};\n  std::fill(*pads, *pads + 8, 1);\n  cores *= pads[0][elements % 3];\n  auto* data =");
  op.Write("cases.json",
           CasesOf(Named("inside") + R"(, {"name": "past", "inputs": {"x": {"shape": [2], "dtype": "half"}}})"));
  const Json results = op.Run({"run", ".", "--json"}).AsJson()["results"];
  EXPECT_EQ(results[0]["findings"], Json::array());
  EXPECT_THAT(results[1]["findings"][0]["message"], HasSubstr("index 2 is out of bounds"));
}

TEST(BadInput, GivesStatus2AndNamesTheFileTheCaseAndTheField) {
  const ScratchFolder scratch;
  const std::pair<std::string, std::string> kFiles[] = {
      {R"({"version": 1, "op": "RmsNrom", "cases": [)" + Named("c") + "]}",
       R"(op: unknown operator "RmsNrom" (did you mean "RmsNorm"?))"},
      {CasesOf(R"({"name": "c", "inputs": {"gama": {"shape": [1], "dtype": "half"}}})"),
       R"(case "c": inputs.gama: unknown input)"},
      {CasesOf(Named("c", R"(, "attrs": {"epsilno": 1})")), R"(case "c": attrs.epsilno: unknown attribute)"},
      {CasesOf(Named("c", R"(, "attrs": {"epsilon": "small"})")), R"(case "c": attrs.epsilon: expected float)"},
      {CasesOf(Named("c", R"(, "profile": "Ascend999")")), R"(case "c": profile: unknown profile "Ascend999")"},
      {CasesOf(R"({"name": "c", "inputs": {"x": {"shape": [1], "dtype": "flaot16"}}})"),
       R"(case "c": inputs.x.dtype: unknown dtype)"},
      {CasesOf(Named("c", ",")), R"(case "c": not valid JSON)"},
      {R"({"version": 99, "cases": []})", "version: the file has version 99"}};
  for (const auto& [text, message] : kFiles) {
    for (const char* command : {"run", "check"}) {
      const CliResult run = Tilecheck({command, "cases/rms_norm", "--cases", scratch.Write("bad.json", text)});
      EXPECT_EQ(run.status, 2) << command << " " << text;
      EXPECT_THAT(run.err, HasSubstr("bad.json: " + message));
    }
  }
  EXPECT_EQ(Tilecheck({"run", "no/such/folder"}).status, 2);
  EXPECT_EQ(Tilecheck({"run", "cases/rms_norm", "--profile", "Ascend999"}).status, 2);
  EXPECT_EQ(Tilecheck({"rnu"}).status, 2);
}

TEST(ProjectFile, SuppliesProfilesCasesAndGoldens) {
  const ScaleCopy op;
  op.Write("tilecheck.json",
           R"({"version": 1, "profiles": ["Ascend310P3", "910B4"], "cases": "mine", "golden": "gold/{op}"})");
  const CliResult added = op.Run({"add", ".", "x=float32[2,3]:NC", "factor=2"});
  EXPECT_EQ(added.status, 0) << added.All();
  EXPECT_THAT(ReadFile(op.Folder() / "mine/Scale.json"), AllOf(HasSubstr("\"case_1\""), HasSubstr("\"NC\"")));
  EXPECT_TRUE(std::filesystem::exists(op.Folder() / "gold/Scale/Ascend910B4.json"));
  EXPECT_EQ(op.Run({"check", "."}).status, 0);

  const std::string before = ReadFile(op.Folder() / "mine/Scale.json");
  for (const char* word : {"x=float32(2)", "z=float32[2]", "factor=big", "x"})
    EXPECT_EQ(op.Run({"add", ".", word}).status, 2) << word;
  EXPECT_EQ(op.Run({"init", "."}).status, 2);
  EXPECT_EQ(ReadFile(op.Folder() / "mine/Scale.json"), before);
  op.Write("tilecheck.json", R"({"goldens": "g"})");
  EXPECT_THAT(op.Run({"check", "."}).err, HasSubstr(R"(tilecheck.json: unknown key "goldens")"));
}

TEST(Bench, TimesEachCaseAndSortsTheSlowest) {
  const Json timed =
      Tilecheck({"bench", "cases/rms_norm", "--profile", "910B1", "--time", "0.001", "--slowest", "2", "--json"})
          .AsJson();
  ASSERT_EQ(timed["slowest"].size(), 2U);
  EXPECT_GT(timed["results"][0]["calls"], 0);
  for (const Json& result : timed["results"]) {
    if (!result["microseconds"].is_null()) {
      EXPECT_GE(timed["slowest"][0]["microseconds"], result["microseconds"]);
    }
  }
}

TEST(Profiles, WhatShowPrintsIsAProfileFile) {
  const ScratchFolder scratch;
  const CliResult shown = Tilecheck({"profiles", "show", "910b1:vector_cores=8", "--json"});
  const Json again = Tilecheck({"profiles", "show", scratch.Write("small.json", shown.out), "--json"}).AsJson();
  EXPECT_EQ(again["soc"], "Ascend910B1");
  EXPECT_EQ(again["cube_cores"], 24);
  EXPECT_EQ(again["vector_cores"], 8);
  EXPECT_EQ(again["ub_bytes"], 196608);
  EXPECT_THAT(Tilecheck({"profiles", "list"}).out, AllOf(HasSubstr("Ascend310B1"), HasSubstr("compat-ascend950")));
}

}  // namespace
}  // namespace tilecheck

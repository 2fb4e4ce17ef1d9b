// `tilecheck fuzz` and `tilecheck replay`, end to end.
#include <gmock/gmock.h>

#include "harness/files/case_file.h"
#include "harness/files/scratch_folder.h"
#include "harness/files/text_file.h"
#include "tests/planted_operator.h"
#include "tests/scale_copy.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

class FuzzTest : public testing::Test {
 protected:
  static constexpr const char* kGuardedFolder = "tests/fixtures/guarded";

  CliResult Fuzz(const std::string& op, std::vector<std::string> more, const std::string& out = "out") {
    more.insert(more.begin(), {"fuzz", op, "--seed", "1", "--out", scratch_.Path() / out});
    return Tilecheck(more);
  }

  CliResult FuzzFaulty(const std::string& type, const std::string& runs = "3000") {
    return Fuzz("tests/fixtures/faulty",
                {"--op-type", type, "--runs", runs, "--no-seeds", "--timeout", "0.3", "--json"}, type);
  }

  static Json FindingOf(const CliResult& result, const std::string& kind) {
    const Json json = result.AsJson();
    for (const Json& finding : json["findings"]) {
      if (finding["kind"] == kind) return finding;
    }
    ADD_FAILURE() << "no " << kind << " in " << result.All();
    return Json::object();
  }

  ScratchFolder scratch_;
};

TEST_F(FuzzTest, GetsPastGuardsWithNoSeedsAndTheFindingReplaysUntilItIsFixed) {
  const CliResult result = Fuzz(kGuardedFolder, {"--runs", "20000", "--json"});
  EXPECT_EQ(result.status, 1) << result.All();
  Json json = result.AsJson();
  EXPECT_EQ(json["executions"], 20000);
  EXPECT_GT(json["accepted"], 12000);
  EXPECT_EQ(json["tiling_keys"], Json({0, 1}));
  EXPECT_THAT(FindingOf(result, "dtype-never-accepted")["message"], HasSubstr("x=int8 weight=int8 y=int8"));
  Json finding = FindingOf(result, "division-by-zero");
  EXPECT_EQ(finding["input_class"], "legal");
  EXPECT_THAT(finding["location"], testing::EndsWith("guarded.cpp:28"));
  EXPECT_THAT(finding["case"], testing::ContainsRegex(R"(^x=float16\[1, 70001, [0-9]+\] .* order="row by row")"));

  const std::string file = finding["file"];
  const std::string regression = scratch_.Path() / "regression.json";
  const CliResult replayed = Tilecheck({"replay", file, "--add-to", regression});
  EXPECT_EQ(replayed.status, 1);
  EXPECT_THAT(replayed.out, HasSubstr("x.GetDim(0) / rows_per_tile"));
  EXPECT_EQ(Tilecheck({"run", kGuardedFolder, "--cases", regression, "--json"}).AsJson()["results"][0]["status"],
            "crashed");
  EXPECT_EQ(Tilecheck({"replay", file, "--add-to", regression}).status, 2);
  EXPECT_EQ(ReadCaseFile(regression).cases.size(), 1U);

  std::string source = ReadFile(SourcePath(kGuardedFolder) / "op_host/guarded.cpp");
  source.insert(source.find(" / 2;") + 4, " + 1");
  scratch_.Write("fixed/op_host/guarded.cpp", source);
  const CliResult fixed = Tilecheck({"replay", file, "--op", scratch_.Path() / "fixed"});
  EXPECT_EQ(fixed.status, 0) << fixed.All();
  EXPECT_THAT(fixed.out, HasSubstr("no longer reproduces"));
}

TEST_F(FuzzTest, OneSeedGivesOneCorpusWhichPersistsAndCanBeMinimised) {
  const auto files = [&](const char* out) {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(scratch_.Path() / out / "corpus"))
      names.insert(entry.path().filename());
    return names;
  };
  const auto chip = [&](std::vector<std::string> more, const char* out) {
    more.insert(more.end(), {"--json", "--no-seeds", "--profile", "Ascend910B1"});
    const CliResult result = Fuzz("cases/concat", more, out);
    EXPECT_EQ(result.status, 0) << result.All();
    return result.AsJson()["chips"][0];
  };
  const Json first = chip({"--runs", "3000"}, "a");
  chip({"--runs", "3000"}, "b");
  EXPECT_EQ(files("a"), files("b"));
  EXPECT_EQ(first["tiling_keys"].size(), first["declared_keys"]);

  const Json second = chip({"--runs", "6000"}, "a");
  EXPECT_EQ(second["seeds"].get<int>() - first["seeds"].get<int>(), first["corpus"]) << "its domains seed both runs";
  const Json minimised = chip({"--minimise"}, "a");
  EXPECT_LT(minimised["corpus"], second["corpus"]);
  EXPECT_EQ(minimised["edges"], second["edges"]);
  EXPECT_EQ(files("a").size(), 1U);
}

TEST_F(FuzzTest, FindsEachFaultAndPassesItsTwin) {
  for (const auto& [type, kind] : {std::pair<std::string, std::string>{"Memory", "memory"},
                                   {"Truncation", "truncation"},
                                   {"Hang", "hang"},
                                   {"StateLeak", "state-leak"},
                                   {"KeyNotInKernel", "key-not-in-kernel"}}) {
    const CliResult bad = FuzzFaulty(type + "Bad", "1500");
    EXPECT_EQ(bad.status, 1) << type;
    EXPECT_EQ(Tilecheck({"replay", FindingOf(bad, kind).value("file", ""), "--timeout", "0.3"}).status, 1) << type;
    EXPECT_EQ(FuzzFaulty(type + "Good", "1500").AsJson()["findings"], Json::array()) << type;
  }
}

TEST_F(FuzzTest, AnOperatorThatAcceptsOnlyEmptyTensorsIsSearchedButDoesNotPass) {
  std::string source = PlantedOperator("OnlyEmpty", "if (row == 7) note = 1 / total;");
  const std::string guard = "total <= 0";
  source.replace(source.find(guard), guard.size(),
                 "shape.GetDimNum() != 5 || shape.GetDim(4) != 7 || "
                 "shape.GetDim(0) + shape.GetDim(1) + shape.GetDim(2) + shape.GetDim(3) > 0");
  scratch_.Write("faulty/op_host/only_empty.cpp", source);
  const CliResult faulty = Fuzz(scratch_.Path() / "faulty", {"--runs", "20000", "--json"});
  EXPECT_EQ(FindingOf(faulty, "division-by-zero")["input_class"], "empty") << faulty.All();
  EXPECT_EQ(faulty.status, 3);

  const std::string division = "1 / total";
  source.replace(source.find(division), division.size(), "total");
  scratch_.Write("twin/op_host/only_empty.cpp", source);
  const CliResult twin = Fuzz(scratch_.Path() / "twin", {"--runs", "20000"}, "twin_out");
  EXPECT_THAT(twin.All(), HasSubstr("accepted none of the fuzzer's 20000 cases, apart from empty ones"));
  EXPECT_EQ(twin.status, 3);
}

TEST_F(FuzzTest, ShowsFindingsRejectionsAndCoverage) {
  const CliResult result = Fuzz(kGuardedFolder, {"--runs", "20000", "--coverage"});
  EXPECT_THAT(result.out, HasSubstr("28 | context->GetTilingData"));
  EXPECT_THAT(result.out,
              HasSubstr("tilecheck replay " + (scratch_.Path() / "out/findings/division-by-zero-").string()));
  EXPECT_THAT(result.out, HasSubstr("% rejected in tiling"));
  EXPECT_THAT(result.out, testing::ContainsRegex("100.0% of +[0-9]+  tests/fixtures/guarded/op_host/guarded.cpp"));
  EXPECT_THAT(Fuzz(kGuardedFolder, {"--runs", "3"}, "short").err, HasSubstr("give one accepted case with --cases"));
}

TEST_F(FuzzTest, BadInputNamesItsCause) {
  const auto refused = [](const CliResult& result, const std::string& cause) {
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(cause));
  };
  refused(Fuzz(kGuardedFolder, {}), "--time");
  refused(Fuzz(kGuardedFolder, {"--minimise"}), "has no corpus");
  const std::string seeds = scratch_.Write("seeds.json", R"({"version": 1, "cases": [
      {"name": "typo", "inputs": {"wieght": {"shape": [1], "dtype": "float16"}}}]})");
  refused(Fuzz(kGuardedFolder, {"--time", "1", "--cases", seeds}), "case \"typo\": inputs.wieght");
  refused(Fuzz(kGuardedFolder, {"--time", "1"}, "seeds.json"), "--out");
  refused(Tilecheck({"replay", seeds}), "not a finding file");
  scratch_.Write("out/corpus/broken.json", "{");
  refused(Fuzz(kGuardedFolder, {"--time", "1"}), "broken.json");
}

TEST_F(FuzzTest, ArithmeticInALibraryIsOnlyWarnedOf) {
  const ScaleCopy op;
  const std::filesystem::path library =
      scratch_.Write("library/widen.h", "inline int Widen(int n) { return n * 65536; }\n");
  op.Edit("#include <algorithm>", "#include <algorithm>\n#include \"" + library.string() + "\"");
  op.Edit("context->GetWorkspaceSizes(1)[0] = 0;", "context->GetWorkspaceSizes(1)[0] = Widen(elements % 65536) & 1;");
  EXPECT_EQ(FindingOf(Fuzz(op.Folder(), {"--runs", "2000", "--json"}), "overflow")["severity"], "error");
  const CliResult result = Fuzz(op.Folder(), {"--runs", "2000", "--json", "--with", library.parent_path()}, "with");
  EXPECT_EQ(FindingOf(result, "overflow")["severity"], "warning");
  EXPECT_EQ(result.status, 0) << result.All();
}

TEST_F(FuzzTest, TakesASeedThatOnlyItsOwnChipAllows) {
  const ScaleCopy op;
  op.Edit("SetInferShape(InferShape);", R"(SetInferShape(InferShape);
    Input("bias").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    OpAICoreConfig other;
    other.Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT16, ge::DT_FLOAT});
    AICore().AddConfig("ascend950", other);)");
  op.Write("cases.json", R"({"version": 1, "cases": [
    {"name": "a", "profile": "Ascend950", "inputs": {"x": {"shape": [4], "dtype": "float16"}}}]})");
  const CliResult result = Fuzz(op.Folder(), {"--runs", "200"});
  EXPECT_EQ(result.status, 0) << result.All();
  EXPECT_THAT(result.All(), HasSubstr("passed over 1 case that the operator's signature on Ascend910B1 rules out"));
}

TEST_F(FuzzTest, FindsItsWayThroughInferShape) {
  const ScaleCopy op;
  op.Edit("SetInferShape(InferShape);", "");
  op.Write("op_host/scale_infershape.cpp", R"(#include "register/op_impl_registry.h"
static ge::graphStatus Infer(gert::InferShapeContext* context) {
  const gert::Shape& x = *context->GetInputShape(0);
  if (x.GetDimNum() != 3) return ge::GRAPH_FAILED;
  if (x.GetDim(0) != 1237) return ge::GRAPH_FAILED;
  if (x.GetDim(2) != 419) return ge::GRAPH_FAILED;
  *context->GetOutputShape(0) = x;
  return ge::GRAPH_SUCCESS;
}
IMPL_OP_INFERSHAPE(Scale).InferShape(Infer);
)");
  EXPECT_GT(Fuzz(op.Folder(), {"--runs", "5000", "--json"}).AsJson()["accepted"], 1000);
}

}  // namespace
}  // namespace tilecheck

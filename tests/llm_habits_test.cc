// The habits of LLM operator projects, each on a small operator that the test writes.
#include "tests/cli.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

class LlmHabits : public testing::Test {
 protected:
  LlmHabits() {
    scratch_.Write("tilecheck.json", "{}");
    scratch_.Write("op/cases.json", R"({"version": 1, "cases": [{"name": "one", "inputs": {
        "x": {"shape": [4], "dtype": "float16"}, "table": {"shape": [7], "dtype": "float16"}}}]})");
  }

  /// `tiling` and `inference` are the bodies of the two functions, whose context is `c`.
  void WriteOperator(const std::string& top, const std::string& tiling, const std::string& type = "Mine",
                     const std::string& inference = "*c->GetOutputShape(0) = *c->GetInputShape(0); return 0;") const {
    scratch_.Write("op/op_host/" + type + ".cpp", "#include \"register/op_def_registry.h\"\n" + top + R"(
        static ge::graphStatus Tile(gert::TilingContext* c) {
          c->SetBlockDim(1);
          c->GetWorkspaceSizes(1)[0] = 0;
          )" + tiling + R"(
          return 0;
        }
        static ge::graphStatus Infer(gert::InferShapeContext* c) { )" +
                                                      inference + R"( }
        struct )" + type + " : ops::OpDef { explicit " +
                                                      type + R"((const char* name) : OpDef(name) {
          Input("x").DataType({ge::DT_FLOAT16});
          Input("bias").ParamType(ops::OPTIONAL).DataType({ge::DT_FLOAT16});
          Input("table").DataType({ge::DT_FLOAT16});
          Output("y").DataType({ge::DT_FLOAT16});
          Attr("gain").AttrType(ops::OPTIONAL).Float(1.0F);
          SetInferShape(Infer).AICore().SetTiling(Tile).AddConfig("ascend910b");
        } };
        OP_ADD()" + type + ");");
  }

  CliResult Command(std::vector<std::string> arguments, std::vector<std::string> environment = {}) const {
    return Tilecheck(std::move(arguments), scratch_.Path(), std::move(environment));
  }
  CliResult Fuzz(const std::string& folder = "op") const {
    return Command({"fuzz", folder, "--runs", "3000", "--seed", "1", "--out", "out", "--json"});
  }

  ScratchFolder scratch_;
};

TEST_F(LlmHabits, AFindingGatesOnlyOnARouteThatExists) {
  WriteOperator("", "c->SetTilingKey(c->GetInputShape(2)->GetStorageShape().GetDimNum());");
  scratch_.Write("op/op_host/CMakeLists.txt", "add_modules_sources(OPTYPE mine ACLNNTYPE aclnn)");
  EXPECT_EQ(Fuzz().status, 0);
  EXPECT_THAT(Command({"run", "op"}).All(), HasSubstr("called by the aclnn route"));
  EXPECT_EQ(Command({"run", "op", "--route", "graph"}).status, 1);
  EXPECT_EQ(Command({"run", "op", "--route", "grahp"}).status, 2);

  scratch_.Write("tilecheck.json", R"({"routes": ["aclnn", "graph"]})");
  const Json both = Command({"run", "op", "--json"}).AsJson()["results"][0];
  EXPECT_EQ(both["status"], "accepted");
  EXPECT_EQ(both["findings"][0]["route"], "graph");
  const Json found = Fuzz().AsJson()["findings"][0];
  EXPECT_EQ(found["route"], "graph");
  EXPECT_EQ(Command({"replay", found["file"]}).status, 1);
}

TEST_F(LlmHabits, AGoldenFromBeforeRoutesStillHolds) {
  WriteOperator("", "");
  ASSERT_EQ(Command({"check", "op", "--update"}).status, 0);
  scratch_.Write("op/op_host/CMakeLists.txt", "add_modules_sources(OPTYPE mine ACLNNTYPE aclnn)");
  EXPECT_EQ(Command({"check", "op"}).status, 0);
  EXPECT_EQ(Command({"run", "op", "--json"}).AsJson()["results"][0]["atomic"], false);
}

TEST_F(LlmHabits, GroupsAndVariablesAreSearchedAndTheUsersOwnStayOut) {
  WriteOperator(R"(#include "hcom/hcom_topo_info.h"
      #include "base/alog_pub.h"
      static const bool kLeaked = std::getenv("EARLY") != nullptr;)",
                R"(
      int64_t ranks = 0;
      ge::HcomTopoInfo::Instance().GetGroupRankSize("ep", ranks);
      const char* window = std::getenv("WINDOW_SIZE");
      AlogRecord(OP, DLOG_TYPE_DEBUG, DLOG_INFO, "%s", TAG);
      c->SetTilingKey(kLeaked ? 0 : 1000 / ((window != nullptr ? std::atoi(window) : 200) / ranks + (ranks == 256)));)");
  EXPECT_THAT(Command({"run", "op"}).err, HasSubstr("-D TAG"));
  scratch_.Write("op/op_host/CMakeLists.txt", "target_compile_definitions(mine_tiling PRIVATE TAG=\"mine\")");
  EXPECT_EQ(Command({"run", "op", "--json"}, {"WINDOW_SIZE=8", "EARLY=1"}).AsJson()["results"][0]["tiling_key"], 40);
  const Json found = Fuzz().AsJson()["findings"][0];
  EXPECT_EQ(found["kind"], "division-by-zero");
  EXPECT_EQ(Command({"replay", found["file"]}).status, 1);
}

TEST_F(LlmHabits, HcclIsLoadedFromTheToolkitAndAPathThatWasFreedIsAFinding) {
  const auto write = [&](const std::string& path_type) {
    WriteOperator("#include <dlfcn.h>\nstatic " + path_type + R"( Path() {
        const std::string path = std::string(std::getenv("ASCEND_HOME_PATH")) + "/lib64/libhccl.so";
        return path.c_str();
      })",
                  R"(const auto path = Path();
      void* hccl = dlopen(&path[0], RTLD_NOW);
      if (hccl == nullptr || dlsym(hccl, "CommGetNetLayers") == nullptr) return ge::GRAPH_FAILED;)");
  };
  write("std::string");
  EXPECT_EQ(Command({"run", "op", "--json"}).AsJson()["results"][0]["status"], "accepted");
  write("const char*");
  const Json found = Command({"run", "op", "--json"}).AsJson()["results"][0]["findings"][0];
  EXPECT_EQ(found["kind"], "memory");
  EXPECT_THAT(found["location"], HasSubstr("Mine.cpp"));
}

TEST_F(LlmHabits, AFaultInTheInitialiserOfASingletonIsTheSameFaultInTheNextCall) {
  WriteOperator(R"(static int64_t Share() {
        static volatile int64_t ranks = 0;
        static const int64_t kShare = 64 / ranks;
        return kShare;
      })",
                "c->SetTilingKey(Share());", "Mine", "*c->GetOutputShape(0) = {Share()}; return 0;");
  const Json findings = Command({"run", "op", "--json"}).AsJson()["results"][0]["findings"];
  ASSERT_FALSE(findings.empty());
  for (const Json& finding : findings) EXPECT_EQ(finding["kind"], "division-by-zero") << finding;
}

TEST_F(LlmHabits, PrintedErrorsAndABrokenInferShapeAreReportedAndTilingGoesOn) {
  WriteOperator("#include <iostream>", R"(std::printf("[ERROR] "); std::cout << "too " << 4 << std::endl;)", "Mine",
                "*c->GetOutputShape(0) = {9};");
  const Json result = Command({"run", "op", "--json"}).AsJson()["results"][0];
  EXPECT_EQ(result["status"], "accepted");
  EXPECT_EQ(result["outputs"]["y"]["shape"][0], 9);
  EXPECT_EQ(result["log"][0]["text"], "[ERROR] too 4");
  EXPECT_THAT(result["findings"].dump(),
              testing::AllOf(HasSubstr("without returning a value"), HasSubstr("error-logged")));
}

TEST_F(LlmHabits, ABrokenNeighbourDoesNotStopTheTypeThatIsAskedFor) {
  WriteOperator("", "");
  WriteOperator("#error unfinished\n", "", "Other");
  EXPECT_EQ(Command({"run", "op", "--op-type", "Mine"}).status, 0);
  EXPECT_EQ(Command({"run", "op", "--op-type", "Other"}).status, 3);
}

TEST_F(LlmHabits, ItsOwnKeyFunctionAndANodeWithoutIrAttributes) {
  WriteOperator(
      R"(IMPL_OP(Mine).PrivateAttr("hidden", int64_t{5}).GenSimplifiedKey([](gert::TilingContext* c, char* key) {
        std::strcat(key, c->GetOptionalInputDesc(1) == nullptr ? "diy,bare" : "diy,bias");
        return 0U;
      });)",
      "c->SetTilingKey(c->GetAttrs()->GetAttrNum());");
  EXPECT_EQ(Command({"buckets", "op", "--key-mode", "custom", "--json"}).AsJson()["buckets"][0]["simplified_key"],
            "Mine/d=0,p=0/diy,bare");
  EXPECT_EQ(Command({"run", "op", "--json", "--no-ir-attrs"}).AsJson()["results"][0]["tiling_key"], 1);
}

TEST_F(LlmHabits, APlainFunctionIsListedThenAdaptedThenFuzzed) {
  scratch_.Write("csrc/deal/op_host/deal_tiling.cpp", R"(#include <cstdint>
      struct Hands { int64_t cores, cards_each; };
      Hands PlanDeal(int64_t cards, int64_t players) { return {1, cards / (players % 5)}; })");
  EXPECT_THAT(Command({"check", "csrc"}).All(), HasSubstr("needs an adapter"));
  ASSERT_EQ(Command({"init", "csrc/deal"}).status, 0);
  const Json found = Fuzz("csrc/deal").AsJson()["findings"][0];
  EXPECT_EQ(found["kind"], "division-by-zero");
  EXPECT_EQ(found["route"], "direct");
}

}  // namespace
}  // namespace tilecheck

// Likelihood, groups, the gate and the climb, end to end, on tests/fixtures/likely.
#include <gmock/gmock.h>

#include <map>

#include "harness/files/case_file.h"
#include "harness/files/scratch_folder.h"
#include "tests/cli.h"

namespace tilecheck {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

constexpr const char* kLikely = "tests/fixtures/likely";
constexpr const char* kWeightMatchesRows =
    R"({"version": 1, "op": "UncheckedBad", "calls": [{"where": ["weight.elements == x.shape[-1]"]}]})";

class Likely : public testing::Test {
 protected:
  CliResult Run(std::vector<std::string> arguments, const std::string& type) {
    arguments.insert(arguments.begin() + 1, {kLikely, "--op-type", type, "--seed", "1"});
    return Tilecheck(arguments);
  }

  CliResult Fuzz(const std::string& type, const std::vector<std::string>& more = {"--json"},
                 const std::string& runs = "4000") {
    std::vector<std::string> arguments{"fuzz", "--runs", runs, "--out", NewFolder()};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return Run(arguments, type);
  }

  std::string NewFolder() { return scratch_.Path() / std::to_string(++folders_); }

  static std::vector<Json> ErrorsOf(const CliResult& result) {
    std::vector<Json> errors;
    const Json report = result.AsJson();
    for (const Json& finding : report["findings"]) {
      if (finding["severity"] == "error") errors.push_back(finding);
    }
    return errors;
  }

  ScratchFolder scratch_;
  int folders_ = 0;
};

TEST_F(Likely, TheCorrectTwinsGiveNoError) {
  for (const char* type : {"WideRowsGood", "NarrowingsGood", "UncheckedGood", "OneModelGood", "SpoiledGood"}) {
    const CliResult result = Fuzz(type);
    EXPECT_EQ(result.status, 0) << type << result.err;
    EXPECT_THAT(ErrorsOf(result), IsEmpty()) << type;
  }
}

TEST_F(Likely, ATypicalFaultStaysTypicalWhenShrunkAndFailsEveryGate) {
  const CliResult result = Fuzz("WideRowsBad", {"--json", "--gate", "typical"});
  EXPECT_EQ(result.status, 1);
  const Json first = result.AsJson()["findings"].at(0);
  EXPECT_EQ(first["kind"], "division-by-zero");
  EXPECT_EQ(first["likelihood"], "typical");
  EXPECT_THAT(Fuzz("WideRowsBad", {"--relations"}).out, HasSubstr("\n  x = [_, _]\n  weight = [x.dim1]\n"));
}

TEST_F(Likely, TenNarrowingsOfOneSizeAreOneGroup) {
  std::map<std::string, int> places;
  for (const Json& finding : ErrorsOf(Fuzz("NarrowingsBad"))) {
    ++places[finding["group"].get<std::string>() + ", " + finding["likelihood"].get<std::string>()];
  }
  EXPECT_THAT(places, ElementsAre(Pair("NarrowingsBad: the size of x, edge", 10),
                                  Pair("NarrowingsBad: the value of factor, typical", 1)));
  EXPECT_THAT(Fuzz("NarrowingsBad", {}).out, HasSubstr(", 2 gating"));
  EXPECT_THAT(Fuzz("NarrowingsBad", {"--gate", "typical"}).out, HasSubstr(", 1 gating"));
}

TEST_F(Likely, AnUncheckedRelationIsAQuestionUntilAContractRulesItOut) {
  const CliResult open = Fuzz("UncheckedBad");
  EXPECT_EQ(open.status, 3);
  const Json finding = ErrorsOf(open).at(0);
  EXPECT_EQ(finding["verdict"], "question");
  EXPECT_EQ(finding["cause"], "the shape of weight");

  const std::string contract = scratch_.Write("unchecked.json", kWeightMatchesRows);
  const Json replayed = Tilecheck({"replay", finding["file"], "--contract", contract, "--json"}).AsJson();
  EXPECT_EQ(replayed["findings"][0]["verdict"], "missing-check");
  // The second run judges the first one's findings anew.
  const std::string state = NewFolder();
  for (const auto& [gate, status] : {std::pair("edge", 0), std::pair("all", 1)}) {
    const CliResult campaign =
        Run({"campaign", "--time", "0.3", "--no-coverage", "--gate", gate, "--contract", contract, "--out", state},
            "UncheckedBad");
    EXPECT_EQ(campaign.status, status) << campaign.All();
  }
}

TEST_F(Likely, TheProjectFileSetsTheGateAndTheFlagOverrulesIt) {
  std::filesystem::copy(SourcePath(kLikely), scratch_.Path() / "op", std::filesystem::copy_options::recursive);
  scratch_.Write("op/contract.json", kWeightMatchesRows);
  const auto status = [&](const std::string& project, const std::vector<std::string>& more) {
    scratch_.Write("tilecheck.json", project);
    std::vector<std::string> arguments{
        "fuzz",     scratch_.Path() / "op", "--op-type", "UncheckedBad", "--runs", "2000", "--seed", "1", "--out",
        NewFolder()};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return Tilecheck(arguments);
  };
  EXPECT_EQ(status(R"({"gate": "all"})", {}).status, 1);
  EXPECT_EQ(status(R"({"gate": "all"})", {"--gate", "edge"}).status, 0);
  EXPECT_THAT(status(R"({"gate": "egde"})", {}).err, HasSubstr("tilecheck.json: gate: unknown gate"));
  EXPECT_THAT(status("{}", {"--gate", "some"}).err, HasSubstr("--gate: unknown gate"));
}

TEST_F(Likely, AModelsOwnSizesAreDrawnByFuzzAndDiff) {
  const std::string model = scratch_.Write("config.json", R"({"hidden_size": 13778, "num_attention_heads": 2})");
  EXPECT_THAT(ErrorsOf(Fuzz("OneModelBad", {"--json"}, "1000")), IsEmpty());
  const Json finding = ErrorsOf(Fuzz("OneModelBad", {"--json", "--model", model}, "1000")).at(0);
  EXPECT_EQ(finding["likelihood"], "typical");
  EXPECT_THAT(finding["case"], HasSubstr("[1, 6889]"));
  EXPECT_THAT(Run({"diff", "--base-op-type", "OneModelBad", "--runs", "500", "--model", model}, "OneModelGood").out,
              HasSubstr("6889"));

  const CliResult refused = Fuzz("OneModelBad", {"--model", scratch_.Write("bad.json", R"({"hidden_size": "wide"})")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("bad.json: hidden_size"));
}

TEST_F(Likely, TheSearchClimbsIntoAnAttentionOperatorAndToASecondLayout) {
  const Json report = Fuzz("Attention", {"--json"}, "20000").AsJson();
  EXPECT_GE(report["tiling_keys"].size(), 2U);
  EXPECT_GT(report["accepted"], 6000);
  EXPECT_THAT(report["chips"][0]["relations"], Contains("window = 2048"));
}

TEST_F(Likely, TheDeepestRejectionIsShownAndSaved) {
  const CliResult result = Fuzz("Impassable");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, HasSubstr("| OP_LOGE(context, \"this build has no licence\");"));
  const Json deepest = result.AsJson()["chips"][0]["deepest_rejection"];
  EXPECT_EQ(ReadCaseFile(deepest["file"].get<std::string>()).cases.at(0).inputs.at(1).tensors.at(0).shape, Dims{1234});
}

TEST_F(Likely, AProcessThatOneCallSpoilsIsReportedAndReplaced) {
  const CliResult result = Fuzz("SpoiledBad", {"--json"}, "1500");
  EXPECT_GT(result.AsJson()["accepted"], 750);
  const Json leak = ErrorsOf(result).at(0);
  EXPECT_EQ(leak["kind"], "state-leak");
  EXPECT_THAT(leak["message"], HasSubstr("status is accepted alone, but rejected after"));
}

TEST_F(Likely, ImportComparesRecordedBlockDimsAndItsCallsAreTypical) {
  const std::string table =
      scratch_.Write("kernel_details.csv", R"(Type,Block Dim,Input Shapes,Input Data Types,Input Formats
WideRowsBad,1,"""8,64;64""",FLOAT16;FLOAT16,ND;ND
WideRowsBad,40,"""9,64;64""",FLOAT16;FLOAT16,ND;ND
WideRowsBad,1,"""2,2000001;2000001""",FLOAT16;FLOAT16,ND;ND
)");
  const std::string cases = scratch_.Path() / "cases.json";
  const CliResult imported = Tilecheck({"import", table, "--op", kLikely, "--op-type", "WideRowsBad", "--out", cases});
  EXPECT_THAT(imported.out, HasSubstr("float16_9x64: the recorded block dim is 40, but ours is 1"));
  EXPECT_THAT(imported.out, HasSubstr("block dims agree for 1 of 3 cases"));
  const Json run = Tilecheck({"run", kLikely, "--cases", cases, "--json"}).AsJson();
  EXPECT_EQ(run["results"][2]["findings"][0]["likelihood"], "typical");
}

TEST_F(Likely, AFaultThatFollowsFromTheLastDimOfAScalarIsAQuestion) {
  const std::vector<Json> errors = ErrorsOf(Fuzz("LastDimBad"));
  ASSERT_EQ(errors.size(), 1U);
  EXPECT_EQ(errors[0]["verdict"], "question");
  EXPECT_THAT(errors[0]["question"]["text"], HasSubstr("dim -1 of weight is read, but its rank is 0"));
  EXPECT_THAT(ErrorsOf(Fuzz("LastDimGood")), IsEmpty());
}

// Each twin of these operators runs one case, which shows the fault in the bad one.
TEST_F(Likely, FaultsThatNoSanitizerShowsAreFound) {
  const std::string cases = scratch_.Write("cases.json", R"({"version": 1, "cases": [{"name": "long", "inputs":
      {"x": {"shape": [300000, 4096], "dtype": "float16"}, "weight": {"shape": [4096], "dtype": "float16"}}}]})");
  const auto findings = [&](const std::string& type) {
    const Json run =
        Tilecheck({"run", kLikely, "--op-type", type, "--cases", cases, "--timeout", "0.3", "--json"}).AsJson();
    std::vector<std::string> found;
    for (const Json& finding : run["results"][0]["findings"]) {
      found.push_back(finding["severity"].get<std::string>() + " " + finding["kind"].get<std::string>());
    }
    return found;
  };
  for (const auto& [name, expected] : {std::pair<std::string, std::string>{"Wrap", "error overflow"},
                                       {"Unset", "error uninitialised"},
                                       {"UnsetOnHeap", "error uninitialised"},
                                       {"PastRank", "warning dim-past-rank"},
                                       {"HugeWorkspace", "error workspace"},
                                       {"LongLoop", "warning hang"}}) {
    EXPECT_THAT(findings(name + "Bad"), ElementsAre(expected)) << name;
    EXPECT_THAT(findings(name + "Good"), IsEmpty()) << name;
  }
  const Json unset = ErrorsOf(Fuzz("UnsetBad")).at(0);
  EXPECT_EQ(unset["kind"], "uninitialised");
  EXPECT_EQ(Tilecheck({"replay", unset["file"]}).status, 1);
}

}  // namespace
}  // namespace tilecheck

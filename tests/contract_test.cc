// Contracts end to end, on the operators of tests/fixtures/assuming.
#include <gmock/gmock.h>

#include "tests/cli.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;

class Contracts : public testing::Test {
 protected:
  // The contract lies outside the fixture, which so stays as it is.
  CliResult Run(const std::string& command, const std::string& op, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {command, "tests/fixtures/assuming/" + op});
    if (command == "contract" || std::filesystem::exists(contract_)) more.insert(more.end(), {"--contract", contract_});
    return Tilecheck(more);
  }

  CliResult Fuzz(const std::string& op, const std::string& runs = "2000") {
    return Run("fuzz", op,
               {"--runs", runs, "--seed", "1", "--json", "--out", scratch_.Path() / std::to_string(++searches_)});
  }

  void WriteForm(const std::string& keys) {
    scratch_.Write("contract.json", R"({"version": 1, "calls": [{)" + keys + "}]}");
  }

  ScratchFolder scratch_;
  std::string contract_ = scratch_.Path() / "contract.json";
  int searches_ = 0;
};

TEST_F(Contracts, AnAnswerTurnsAQuestionIntoAMissingCheckOrABug) {
  const CliResult asked = Fuzz("keep_largest");
  ASSERT_EQ(asked.status, 3) << asked.All();
  const Json finding = asked.AsJson()["findings"].at(0);
  EXPECT_THAT(finding["question"]["text"], HasSubstr("Is `wanted` always at most the last dim of `x`?\nREADME.md:6: "));

  ASSERT_EQ(Run("contract", "keep_largest", {"--yes", finding["file"]}).status, 0);
  const CliResult after_yes = Fuzz("keep_largest");
  EXPECT_EQ(after_yes.status, 0) << after_yes.All();
  EXPECT_EQ(after_yes.AsJson()["findings"].at(0)["verdict"], "missing-check");

  std::filesystem::remove(contract_);
  ASSERT_EQ(Run("contract", "keep_largest", {"--no", finding["file"]}).status, 0);
  EXPECT_EQ(Fuzz("keep_largest").status, 1);
}

TEST_F(Contracts, ADraftSaysWhatTilingChecksAndVouchesForNothingUntilItIsReviewed) {
  const CliResult drafted = Run("contract", "keep_largest", {"--runs", "3000", "--json"});
  ASSERT_EQ(drafted.status, 0) << drafted.All();
  EXPECT_EQ(CompactJson(drafted.AsJson()["contract"]["calls"][0]),
            R"({"sizes": {"x_dim1": {"max": 4096}}, "inputs": {"x": {"shape": ["x_dim0", "x_dim1"]}, )"
            R"("scale": {"shape": ["x_dim1"]}}, "attrs": {"order": ["falling", "rising"]}})");
  ASSERT_EQ(Run("contract", "keep_largest", {"--add", R"({"where": ["wanted <= x_dim1"]})"}).status, 0);
  EXPECT_EQ(Fuzz("keep_largest").status, 3);
  ASSERT_EQ(Run("contract", "keep_largest", {"--reviewed"}).status, 0);
  EXPECT_EQ(Fuzz("keep_largest").status, 0);
}

TEST_F(Contracts, TheTrialListsGivenCallsOutsideAndKeysThatOnlyOthersReach) {
  WriteForm(R"("sizes": {"W": {"max": 1024}}, "inputs": {"x": {"shape": ["T", "W"]}, "scale": {"shape": ["W"]}})");
  const std::string cases = scratch_.Write("cases.json", R"({"version": 1, "cases": [{"name": "wide", "inputs": {
      "x": {"shape": [2, 2048], "dtype": "half"}, "scale": {"shape": [2048], "dtype": "half"}}}]})");
  const CliResult result = Run("contract", "keep_largest", {"--cases", cases, "--runs", "500"});
  EXPECT_EQ(result.status, 1);
  for (const char* line :
       {R"(case "wide": it breaks the contract's line sizes.W: {"max": 1024})", "tiling accepts 1000 of 1000",
        "it leaves open: wanted, order", "only calls outside it reached the tiling keys 2"}) {
    EXPECT_THAT(result.out, HasSubstr(line));
  }
}

TEST_F(Contracts, ARefusalIsABugWhereTheContractSaysSo) {
  WriteForm(
      R"("inputs": {"x": {"shape": ["T", "W"]}, "scale": {"shape": ["W"]}}, "attrs": {"wanted": 1}, "accepted": "always")");
  const CliResult result = Fuzz("keep_largest");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.AsJson()["findings"].at(0)["kind"], "refused");
}

TEST_F(Contracts, ABadContractOrAnswerIsRefusedAndNothingIsLost) {
  WriteForm(R"("inputs": {"x": {"shape": ["T", "W"]}}, "where": ["W < 8"])");
  const std::string before = ReadFile(contract_);
  const CliResult conflict = Run("contract", "keep_largest", {"--add", R"({"where": ["W > 8"]})"});
  EXPECT_EQ(conflict.status, 2);
  EXPECT_THAT(conflict.err, HasSubstr("where: \"W < 8\"\n  where: \"W > 8\""));
  EXPECT_EQ(ReadFile(contract_), before);

  WriteForm(R"("attrs": {"wnated": 1})");
  const CliResult typo = Fuzz("keep_largest");
  EXPECT_EQ(typo.status, 2);
  EXPECT_THAT(typo.All(), HasSubstr("contract.json: calls[0].attrs.wnated: unknown attribute"));
}

TEST_F(Contracts, TheContentsOfAnInputReachTheKernelAndAreSavedWithAFinding) {
  const std::string inputs =
      R"("inputs": {"x": {"shape": ["T", 16]}, "lengths": {"shape": ["B"], "values": {"counts": "T"}}})";
  WriteForm(R"("sizes": {"T": {"max": 24}, "B": {"max": 9}}, )" + inputs);
  const CliResult short_segments = Fuzz("segments");
  EXPECT_EQ(short_segments.status, 0) << short_segments.All();

  WriteForm(R"("sizes": {"T": {"max": 200}, "B": {"max": 9}}, )" + inputs);
  const CliResult long_segments = Fuzz("segments");
  ASSERT_EQ(long_segments.status, 1) << long_segments.All();
  const std::string file = long_segments.AsJson()["findings"].at(0)["file"];
  EXPECT_THAT(ReadFile(file), HasSubstr(R"("fill": {"min": 0, "counts": )"));
  EXPECT_EQ(Tilecheck({"replay", file}).status, 1);
}

TEST_F(Contracts, WithoutOneTheSearchStillGetsEightInputsToAgree) {
  const Json report = Fuzz("eight_agree", "20000").AsJson();
  EXPECT_GE(report["accepted"], 6000);
}

}  // namespace
}  // namespace tilecheck

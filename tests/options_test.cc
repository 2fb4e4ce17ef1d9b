// What a user says on the command line means the same everywhere, and a run that loses something does not pass.
#include <csignal>

#include "tests/cli.h"
#include "tests/planted_operator.h"
#include "tests/slurm_cluster.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

// Only the seed gets past the hash, and only the property, with the macro, objects to the plans beyond it.
constexpr const char* kLockedBug =
    "if (shape.GetDimNum() != 2 || shape.GetDim(0) > 100000 || shape.GetDim(0) * 2654435761 % 1000003 != 31337 * "
    "2654435761 % 1000003) "
    "return ge::GRAPH_FAILED;";
constexpr const char* kSeed =
    R"({"version": 1, "cases": [{"name": "seed", "inputs": {"x": {"shape": [31337, 8], "dtype": "float16"}}}]})";
constexpr const char* kRule = R"(#include <tilecheck/property.h>
TILECHECK_PROPERTY(RowsAreShort) { TILECHECK_EXPECT(call.Elements("x") <= 31337 * LONGEST_ROW); }
)";

class OneBug : public testing::Test {
 protected:
  void SetUp() override {
    scratch_.Write("project/ops/locked/op_host/tiling.cpp", PlantedOperator("Locked", kLockedBug));
    scratch_.Write("project/given/seed.json", kSeed);
    scratch_.Write("project/given/rule.cc", kRule);
  }

  fs::path Project() const { return scratch_.Path() / "project"; }

  CliResult Run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"ops/locked", "--cases", "given/seed.json", "--properties", "given/rule.cc",
                                       "-DLONGEST_ROW=16", "--json"});
    return Tilecheck(arguments, Project());
  }

  // The id of the one finding that gates. Its file is kept for the replay.
  std::string IdOf(const CliResult& result, const Json& findings) {
    EXPECT_EQ(result.status, 1) << result.All();
    std::vector<Json> gating;
    std::ranges::copy_if(findings, std::back_inserter(gating), [](const Json& one) { return one["gates"] == true; });
    EXPECT_EQ(gating.size(), 1) << result.All();
    EXPECT_EQ(gating.at(0)["subject"], "RowsAreShort");
    files_.push_back(fs::relative(Project() / gating[0]["file"].get<std::string>(), Project()));
    return gating[0]["id"];
  }

  ScratchFolder scratch_;
  std::vector<std::string> files_;
};

TEST_F(OneBug, IsTheSameFindingInEveryCommandAndReplaysAfterAMove) {
  CliResult result = Run({"fuzz", "--runs", "3000", "--seed", "1", "--out", "fuzzed"});
  const std::string id = IdOf(result, result.AsJson()["findings"]);
  result = Run({"check", "--update", "--runs", "1", "--fuzz-runs", "3000", "--out", "checked"});
  EXPECT_EQ(IdOf(result, result.AsJson()["operators"][0]["findings"]), id);
  result = Run({"campaign", "--time", "1s", "--no-coverage", "--out", "nightly"});
  EXPECT_EQ(IdOf(result, result.AsJson()["findings"]), id);
  if (SlurmCluster::CanStayOnLoopback()) {
    const SlurmCluster cluster(2);
    ASSERT_TRUE(cluster.IsReady()) << cluster.Log();
    result = Run({"campaign", "--time", "1s", "--no-coverage", "--out", "on-slurm", "--slurm"});
    EXPECT_EQ(IdOf(result, result.AsJson()["findings"]), id);
  }

  // Without its property, a campaign does not take the finding for fixed.
  result = Tilecheck({"campaign", "ops", "--time", "0.3", "--no-coverage", "--out", "nightly"}, Project());
  EXPECT_THAT(result.out, AllOf(HasSubstr("is not in this run"), HasSubstr("0 fixed")));

  const fs::path moved = scratch_.Path() / "moved";
  fs::rename(Project(), moved);
  for (const std::string& file : files_) {
    result = Tilecheck({"replay", file}, moved);
    EXPECT_EQ(result.status, 1) << file << result.All();
    EXPECT_THAT(result.out, HasSubstr("RowsAreShort"));
  }
  fs::remove(moved / "given/rule.cc");
  EXPECT_THAT(Tilecheck({"replay", files_[0]}, moved).err, HasSubstr("rule.cc"));
}

TEST(CommandLine, AFlagIsNeverAnotherFlagsValue) {
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"check", "cases", "--baseline", "--update"},
                                             {"check", "cases", "--junit=", "--update"},
                                             {"check", "cases", "--sarif", "--updat"},
                                             {"fuzz", "cases/concat", "--out", "-D", "X"},
                                             {"campaign", "cases", "--sbatch", "--slurm"}}) {
    const CliResult result = Tilecheck(words);
    EXPECT_EQ(result.status, 2) << words[2];
    EXPECT_THAT(result.err, HasSubstr(words[2].substr(0, words[2].find('=')) + ": expected"));
  }
  EXPECT_THAT(Tilecheck({"campaign", "cases", "--time", "8h", "--out", "unused", "--sbatch", "--time=90"}).err,
              HasSubstr("--sbatch needs --slurm"));
  EXPECT_THAT(Tilecheck({"check", "cases", "--runs", "-1"}).err, HasSubstr("not negative, but got \"-1\""));
  EXPECT_THAT(Tilecheck({"check", "cases", "--fuzz", "soon"}).err, HasSubstr("such as 90, 90s, 10m or 8h"));
}

TEST(LostWork, OutputThatCannotBeWrittenIsStatus3) {
  for (const char* redirection : {"> /dev/full", ">&-"}) {
    for (const char* command : {"profiles list", "--help"}) {
      const CommandResult result =
          RunCommand({{"bash", "-c", fmt::format("\"$0\" {} {}", command, redirection), BinaryPath("bin/tilecheck")}});
      EXPECT_EQ(result.termination.exit_code, 3) << command << redirection;
    }
  }
  const ScratchFolder out;
  const CliResult result =
      Tilecheck({"check", "cases/legacy_fill", "--junit", "/dev/full", "--sarif", out.Path() / "a.sarif"});
  EXPECT_EQ(result.status, 3);
  EXPECT_TRUE(fs::exists(out.Path() / "a.sarif"));
}

TEST(LostWork, SigtermDuringFuzzKeepsTheCorpusAndTheFindings) {
  const ScratchFolder scratch;
  scratch.Write("op/op_host/tiling.cpp", PlantedOperator("Overflows", kOverflowBug));
  const Descriptor output = Descriptor::MemoryFile();
  ChildProcess fuzz(Spawn({{BinaryPath("bin/tilecheck"), "fuzz", "op", "--time", "8h", "--out", "out"},
                           {"TILECHECK_CACHE=" + BinaryPath("cache").string()},
                           scratch.Path()},
                          {-1, output.Get(), output.Get()}));
  ASSERT_TRUE(Eventually([&] {
    return testing::Value(output.Contents(), testing::ContainsRegex(" [1-9][0-9]* suspect"));
  })) << output.Contents();
  fuzz.Signal(SIGTERM);
  EXPECT_EQ(fuzz.Wait().exit_code, 3) << output.Contents();
  EXPECT_THAT(output.Contents(), AllOf(HasSubstr("overflow"), HasSubstr("interrupted")));
  EXPECT_FALSE(fs::is_empty(scratch.Path() / "out/corpus"));
  EXPECT_EQ(Tilecheck({"replay", fs::directory_iterator(scratch.Path() / "out/findings")->path()}).status, 1);
}

}  // namespace
}  // namespace tilecheck

// A repository's life in git, with `check` as its gate.
#include "tests/cli.h"
#include "tests/planted_operator.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Repository : public testing::Test {
 protected:
  void Git(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c",
                                         "commit.gpgsign=false"});
    const CommandResult result = RunCommand({.arguments = arguments, .folder = tree_.Path()});
    ASSERT_TRUE(result.termination.Succeeded()) << result.err;
  }

  void Commit() const {
    Git({"add", "-A"});
    Git({"commit", "-qm", "Change"});
  }

  void Write(const std::string& type, const std::string& line, const std::string& preamble = "") const {
    tree_.Write("ops/" + type + "/op_host/tiling.cpp", PlantedOperator(type, line, preamble));
  }

  CliResult Check(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"check", "ops"});
    return Tilecheck(arguments, tree_.Path());
  }

  // Commits, then gates that commit.
  CliResult Gate() const {
    Commit();
    return Check({"--changed-since", "HEAD~1", "--baseline", "known.json", "--fuzz-runs", "3000", "--json", "--out",
                  out_.Path(), "--junit", out_.Path() / "junit.xml", "--sarif", out_.Path() / "findings.sarif",
                  "--markdown", out_.Path() / "summary.md"});
  }

  // Runs the `tilecheck check` command of an example job, with the variables that its service would set.
  int RunExample(const std::string& name) const {
    const std::string job = ReadFile(SourcePath("docs/examples") / name);
    const size_t start = job.find("tilecheck check");
    const std::string command = job.substr(start, job.find("summary.md", start) - start) + "summary.md";
    const CommandResult result = RunCommand(
        {{"bash", "-uc", "PATH=$0:$PATH; " + command + "; status=$?; rm -r out; exit $status", BinaryPath("bin")},
         {"BASE=HEAD~1", "SHARD=1/4", "CI_MERGE_REQUEST_DIFF_BASE_SHA=HEAD~1", "CI_NODE_INDEX=1", "CI_NODE_TOTAL=4",
          "TILECHECK_CACHE=" + BinaryPath("cache").string()},
         tree_.Path()});
    return result.termination.exit_code.value_or(-1);
  }

  static std::vector<std::string> Findings(const CliResult& result) {
    std::vector<std::string> findings;
    const Json json = result.AsJson();
    for (const Json& op : json["operators"]) {
      findings.push_back(op["op"].get<std::string>() + ":");
      for (const Json& finding : op["findings"])
        findings.back() += " " + finding["standing"].get<std::string>() + " " + finding["kind"].get<std::string>();
    }
    return findings;
  }

  ScratchFolder tree_;
  ScratchFolder out_;
};

TEST_F(Repository, TheGateFailsOnlyOnWhatAChangeBroke) {
  const std::string include = "#include \"limits/rows.h\"\n";
  Git({"init", "-q"});
  tree_.Write("common/limits/rows.h", "");
  Write("Legacy", kLongRowBug, include);
  Write("Sound", kHarmlessLine);
  for (const std::string type : {"Legacy", "Sound"}) tree_.Write("ops/" + type + "/cases.json", kPlantedCases);
  ASSERT_EQ(Check({"--update"}).status, 0);
  ASSERT_EQ(Check({"--fuzz-runs", "3000"}).status, 1);
  ASSERT_EQ(Check({"--fuzz-runs", "3000", "--baseline", "known.json", "--update-baseline"}).status, 0);
  const std::string baseline = ReadFile(tree_.Path() / "known.json");
  Commit();

  tree_.Write("ops/Sound/README.md", "Words.");
  CliResult result = Gate();
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(Findings(result), IsEmpty());

  tree_.Write("common/limits/rows.h", "constexpr int kMostRows = 8;\n");
  result = Gate();
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(Findings(result), ElementsAre("Legacy: known division-by-zero"));
  EXPECT_THAT(result.err, AllOf(HasSubstr("ompiling"), Not(HasSubstr("Sound"))));

  Write("Legacy", std::string(kLongRowBug) + "  // Old.", "// Two lines\n// further down.\n" + include);
  EXPECT_THAT(Findings(Gate()), ElementsAre("Legacy: known division-by-zero"));
  EXPECT_EQ(Check({"--baseline", "known.json", "--update-baseline"}).status, 0);
  EXPECT_EQ(ReadFile(tree_.Path() / "known.json"), baseline);

  Write("Sound", kLongRowBug);
  result = Gate();
  EXPECT_EQ(result.status, 1);
  ASSERT_THAT(Findings(result), ElementsAre("Sound: new division-by-zero"));
  const std::string place = "ops/Sound/op_host/tiling.cpp:" + std::to_string(kPlantedLine);
  EXPECT_THAT(result.err, AllOf(HasSubstr(place), Not(HasSubstr("Legacy"))));
  EXPECT_THAT(ReadFile(out_.Path() / "summary.md"), HasSubstr(place));
  EXPECT_THAT(ReadFile(out_.Path() / "junit.xml"), AllOf(HasSubstr("<failure"), HasSubstr(place)));
  const Json sarif = ReadJsonFile(out_.Path() / "findings.sarif")["runs"][0]["results"][0]["locations"][0];
  EXPECT_EQ(sarif["physicalLocation"]["artifactLocation"]["uri"], "ops/Sound/op_host/tiling.cpp");
  EXPECT_EQ(sarif["physicalLocation"]["region"]["startLine"], kPlantedLine);
  EXPECT_EQ(Tilecheck({"replay", result.AsJson()["operators"][0]["findings"][0]["file"]}).status, 1);
  for (const char* job : {"github-actions.yml", "gitlab-ci.yml"}) EXPECT_EQ(RunExample(job), 1) << job;

  Write("Sound", kHarmlessLine);
  Write("Legacy", kHarmlessLine, include);
  result = Gate();
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(Findings(result), ElementsAre("Legacy: fixed division-by-zero", "Sound:"));

  // A shard updates only its own operators' entries.
  EXPECT_THAT(Findings(Check({"--shard", "2/2", "--json", "--baseline", "known.json", "--update-baseline"})),
              ElementsAre("Sound:"));
  EXPECT_EQ(ReadFile(tree_.Path() / "known.json"), baseline);
  EXPECT_EQ(Check({"--shard", "1/2", "--baseline", "known.json", "--update-baseline"}).status, 0);
  EXPECT_THAT(ReadJsonFile(tree_.Path() / "known.json")["findings"], IsEmpty());

  result = Check({"--changed-since", "no-such-branch"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("no-such-branch"));
}

TEST_F(Repository, NoBaselineMakesAnUncheckedOperatorGreen) {
  const auto accept_all = [&](std::vector<std::string> more) {
    more.insert(more.end(), {"--update", "--baseline", "known.json", "--update-baseline"});
    return Check(more);
  };
  const auto fails = [](int status, const char* cause) {
    return AllOf(testing::Field(&CliResult::status, status), testing::Property(&CliResult::All, HasSubstr(cause)));
  };
  Write("Broken", kOverflowBug);
  EXPECT_THAT(accept_all({}), fails(2, "no case to run"));
  tree_.Write("ops/Broken/cases.json", kPlantedCases);
  EXPECT_EQ(accept_all({}).status, 0);
  EXPECT_EQ(Check({"--baseline", "known.json"}).status, 0);
  EXPECT_THAT(Check({}), fails(1, "overflow"));
  Write("Broken", "while (row != 0) note = 1;");
  EXPECT_THAT(accept_all({"--timeout", "0.1"}), fails(1, "hang"));
  EXPECT_THAT(accept_all({"--time-limit", "0.2"}), fails(3, "timed out"));
  Write("Broken", "undeclared();");
  EXPECT_THAT(accept_all({}), fails(3, "undeclared"));
  EXPECT_THAT(Check({"--shard", "3/2"}), fails(2, "K/N"));
  EXPECT_THAT(Check({"--baseline", "typo.json"}), fails(2, "--update-baseline"));
}

}  // namespace
}  // namespace tilecheck

// Campaigns over operators with planted bugs: night after night, killed, and on Slurm.
#include <fstream>

#include "tests/browser.h"
#include "tests/cli.h"
#include "tests/planted_operator.h"
#include "tests/slurm_cluster.h"
#include "tests/transcripts.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Campaign : public testing::Test {
 protected:
  // The operators are built once for all tests, in a folder whose name a shell or Slurm would misread.
  static void SetUpTestSuite() {
    tree_ = std::make_unique<ScratchFolder>();
    Write("Divides", kLongRowBug);
    Write("Overflows", kOverflowBug);
    Write("Sound", kHarmlessLine);
  }
  static void TearDownTestSuite() { tree_.reset(); }

  static void Write(const std::string& type, const std::string& line) {
    tree_->Write("ops; 'x'/" + type + "/op_host/tiling.cpp", PlantedOperator(type, line));
  }

  fs::path Out() const { return scratch_.Path() / "out $(touch x) 100%j"; }

  std::vector<std::string> Arguments(const std::string& seconds, std::vector<std::string> more) const {
    more.insert(more.begin(), {"campaign", "ops; 'x'", "--time", seconds, "--out", Out(), "--json"});
    return more;
  }

  CliResult Run(const std::string& seconds, const std::vector<std::string>& more = {"--jobs=3"}) const {
    return Tilecheck(Arguments(seconds, more), tree_->Path());
  }

  pid_t Start(const std::string& seconds, const std::vector<std::string>& more) const {
    std::vector<std::string> arguments = Arguments(seconds, more);
    arguments.insert(arguments.begin(), BinaryPath("bin/tilecheck"));
    // A user's profile may set such variables. They would hide our jobs from squeue and from scancel.
    return Spawn({arguments,
                  {"TILECHECK_CACHE=" + BinaryPath("cache").string(), Mark(), "TMPDIR=" + scratch_.Path().string(),
                   "SQUEUE_STATES=COMPLETING", "SCANCEL_NAME=another"},
                  tree_->Path()},
                 {-1, output_.Get(), output_.Get()});
  }

  std::string Mark() const { return "CAMPAIGN_UNDER_TEST=" + scratch_.Path().string(); }

  // Those that descend from Start.
  int LiveProcesses() const {
    int count = 0;
    for (const fs::path& process : fs::directory_iterator("/proc")) {
      std::ifstream environment(process / "environ");
      for (std::string entry; std::getline(environment, entry, '\0');) count += entry == Mark() ? 1 : 0;
    }
    return count;
  }

  size_t SavedFindings() const {
    size_t count = 0;
    std::error_code vanished;
    for (fs::recursive_directory_iterator file(Out(), vanished), end; file != end; file.increment(vanished)) {
      std::ifstream state(file->path().filename() == "state.json" ? file->path() : "");
      for (std::string line; std::getline(state, line);) count += line.find("first_run") != std::string::npos ? 1 : 0;
    }
    return count;
  }

  static std::set<std::string> Findings(const CliResult& result) {
    std::set<std::string> findings;
    const Json json = result.AsJson();
    for (const Json& finding : json["findings"]) {
      if (finding["gates"] == false) continue;
      findings.insert(fmt::format("{} {} {}", finding["op"].get<std::string>(), finding["standing"].get<std::string>(),
                                  finding["kind"].get<std::string>()));
    }
    return findings;
  }

  static auto Planted() { return ElementsAre("Divides new division-by-zero", "Overflows new overflow"); }

  static inline std::unique_ptr<ScratchFolder> tree_;
  ScratchFolder scratch_;
  Descriptor output_ = Descriptor::MemoryFile();
};

TEST_F(Campaign, SurvivesKillAndInterruptAndResumes) {
  for (const int signal : {SIGKILL, SIGINT}) {
    const pid_t coordinator = Start("15", {"--jobs=1"});
    ASSERT_TRUE(Eventually([&] { return SavedFindings() >= 1 && LiveProcesses() > 2; })) << output_.Contents();
    if (signal == SIGKILL) {
      EXPECT_THAT(Run("1").err, HasSubstr("another campaign"));
    }
    kill(coordinator, signal);
    EXPECT_EQ(WaitFor(coordinator).exit_code, signal == SIGINT ? std::optional(3) : std::nullopt);
    EXPECT_TRUE(Eventually([&] { return LiveProcesses() == 0; }));
    EXPECT_GE(SavedFindings(), 1);
  }
  EXPECT_TRUE(fs::exists(Out() / "report.html"));
  const CliResult result = Run("1");
  EXPECT_EQ(result.status, 1) << result.err;
  EXPECT_EQ(result.AsJson()["run"], 1);
  EXPECT_THAT(Findings(result), Planted());
}

TEST_F(Campaign, FindsTheSameOnSlurmAfterLosingATaskAndTheCoordinator) {
  if (!SlurmCluster::CanStayOnLoopback()) GTEST_SKIP() << "this host's name is not a loopback address";
  const SlurmCluster cluster(2);
  ASSERT_THAT(cluster.Addresses(), Each(StartsWith("127.")));
  ASSERT_TRUE(cluster.IsReady()) << cluster.Log();
  ASSERT_THAT(cluster.Addresses(), ElementsAre(StartsWith("127."), StartsWith("127.")));

  const std::string comment = "a b;$(touch x)";
  const std::vector<std::string> slurm = {"--slurm", "--sbatch=--comment=" + comment, "--sbatch=--hold"};
  const pid_t coordinator = Start("2", slurm);
  ASSERT_TRUE(Eventually([] { return SlurmCluster::Jobs().size() == 3; })) << output_.Contents();
  EXPECT_THAT(SlurmCluster::Jobs("%k"), Each(comment));
  kill(coordinator, SIGKILL);
  WaitFor(coordinator);
  EXPECT_THAT(Run("1").err, HasSubstr("not merged yet"));
  for (const std::string& task : SlurmCluster::Jobs()) RunCommand({{"scontrol", "release", task}});
  ASSERT_TRUE(Eventually([&] { return fs::exists(Out() / "slurm/task-0/log"); })) << cluster.Log();
  RunCommand({{"scancel", "--full", "--signal=KILL", "1_0"}});

  const CliResult result = Run("2", {"--slurm"});
  EXPECT_EQ(result.status, 1) << result.err;
  EXPECT_THAT(Findings(result), Planted());
  EXPECT_THAT(result.err, HasSubstr("submitted 1 task "));
  EXPECT_EQ(Tilecheck({"replay", result.AsJson()["findings"][0]["file"]}).status, 1);
  EXPECT_THAT(SlurmCluster::Jobs(), testing::IsEmpty());
  Json merged = Browse(Out(), R"js(
      await visit("report.html");
      say("headline", texts("h1")[0]);
      say("statuses", ["Divides", "Overflows", "Sound"].map((op) => row(op).Status));
      say("figures", ["Divides", "Overflows", "Sound"].every((op) => row(op)["Cases fuzzed"] > 0 && row(op)["Lines covered"] !== "-"));
      say("replay", (await copy(".finding .copy button"))[0]);)js");
  EXPECT_EQ(merged["headline"], "FAILED: 2 new bugs");
  EXPECT_EQ(merged["statuses"], Texts({"new findings", "new findings", "clean"}));
  EXPECT_EQ(merged["figures"], true);
  EXPECT_THAT(merged["replay"], HasSubstr("100%j/operators/"));

  const CommandResult as_in_manual =
      RunAsShown(CommandsIn(SourcePath("docs/campaigns.md")).back(), tree_->Path(),
                 {{" ops ", " ops*/Sound "}, {"1h", "1"}, {"/shared/nightly", scratch_.Path() / "nightly"}});
  EXPECT_THAT(as_in_manual.err, HasSubstr("submitted 1 task "));
  EXPECT_TRUE(as_in_manual.termination.Succeeded()) << as_in_manual.err;

  // A task that is lost twice is reported, and what was known of its operators stays.
  const pid_t unlucky = Start("2", {"--slurm", "--jobs=1", "--sbatch=--hold"});
  for (int attempt = 0; attempt < 2; ++attempt) {
    ASSERT_TRUE(Eventually([] { return !SlurmCluster::Jobs().empty(); }));
    RunCommand({{"scancel", SlurmCluster::Jobs()[0]}});
  }
  EXPECT_EQ(WaitFor(unlucky).exit_code, 3);
  EXPECT_THAT(ReadFile(Out() / "summary.md"),
              AllOf(HasSubstr("task-0 did not finish in 2 attempts"), HasSubstr("Bugs (2)"),
                    HasSubstr("(known, not tried in this run)")));

  const pid_t interrupted = Start("2", {"--slurm", "--sbatch=--hold"});
  ASSERT_TRUE(Eventually([] { return SlurmCluster::Jobs().size() == 3; }));
  kill(interrupted, SIGINT);
  EXPECT_EQ(WaitFor(interrupted).exit_code, 3);
  EXPECT_THAT(SlurmCluster::Jobs(), testing::IsEmpty());

  const CliResult refused = Run("2", {"--slurm", "--sbatch=--partition=absent"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("partition"));
}

TEST_F(Campaign, MarksFindingsNewThenKnownOrFixed) {
  CliResult result = Run("1");
  ASSERT_THAT(Findings(result), Planted());
  const Json sound = result.AsJson()["targets"][2];
  EXPECT_EQ(sound["status"], "clean");
  EXPECT_EQ(sound["tiling_keys"], Json({1, 2}));
  EXPECT_GT(sound["covered_lines"], 10);
  for (const char* file : {"report.html", "junit.xml", "findings.sarif", "summary.md"})
    EXPECT_THAT(ReadFile(Out() / file), HasSubstr("division-by-zero")) << file;

  Write("Divides", kHarmlessLine);
  result = Run("0.5");
  Write("Divides", kLongRowBug);
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(Findings(result), ElementsAre("Divides fixed division-by-zero", "Overflows known overflow"));

  const std::string baseline = scratch_.Path() / "known.json";
  Tilecheck({"check", "ops; 'x'/Overflows", "--fuzz-runs=2000", "--baseline", baseline, "--update-baseline"},
            tree_->Path());
  EXPECT_EQ(Run("0.5", {"--jobs=2", "--baseline", baseline, "--exclude", "ops; 'x'/Divides"}).status, 0);
}

}  // namespace
}  // namespace tilecheck

// Runs that share a folder or are killed in it, and files and paths as people have them.
#include <poll.h>
#include <sys/inotify.h>

#include <csignal>
#include <set>

#include "harness/files/case_file.h"
#include "harness/files/folder_lock.h"
#include "harness/isolation/descriptor.h"
#include "harness/testing/side_by_side.h"
#include "tests/scale_copy.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;

std::string ManyCases(const std::string& prefix, int count) {
  Json json = {{"version", 1}};
  for (int i = 1; i <= count; ++i)
    json["cases"].push_back(
        {{"name", prefix + std::to_string(i)}, {"inputs", {{"x", {{"shape", {i}}, {"dtype", "half"}}}}}});
  return json.dump();
}

// One copy of the operator serves all tests, and each works in a folder of its own.
class SharedFolder : public testing::Test {
 protected:
  static void SetUpTestSuite() { op_ = std::make_unique<ScaleCopy>(); }
  static void TearDownTestSuite() { op_.reset(); }

  CliResult Run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin() + 1, op_->Folder());
    return Tilecheck(arguments, scratch_.Path());
  }

  size_t Goldens() const { return ReadJsonFile(scratch_.Path() / "golden/Scale/Ascend910B1.json")["goldens"].size(); }

  static inline std::unique_ptr<ScaleCopy> op_;
  ScratchFolder scratch_;
};

TEST_F(SharedFolder, UpdatesAndAddsSideBySideLoseNothing) {
  SideBySide(4, [&](int i) {
    const std::string name = "run" + std::to_string(i);
    const CliResult update =
        Run({"check", "--update", "--cases", scratch_.Write(name + ".json", ManyCases(name + "_", 10))});
    EXPECT_EQ(update.status, 0) << update.All();
    const CliResult add = Run({"add", "x=half[7]", "--name", name, "--cases", "added.json"});
    EXPECT_EQ(add.status, 0) << add.All();
  });
  EXPECT_EQ(ReadCaseFile(scratch_.Path() / "added.json").cases.size(), 4U);
  EXPECT_EQ(Goldens(), 44U);
}

TEST_F(SharedFolder, AnUpdateThatIsKilledAsItWritesLeavesWholeGoldens) {
  ASSERT_EQ(Run({"check", "--update", "--cases", scratch_.Write("cases.json", ManyCases("c", 2))}).status, 0);
  scratch_.Write("cases.json", ManyCases("c", 20));
  const Descriptor changes(inotify_init1(IN_CLOEXEC), "inotify");
  inotify_add_watch(changes.Get(), (scratch_.Path() / "golden/Scale").c_str(), IN_CREATE | IN_MODIFY | IN_DELETE);
  const pid_t update =
      Spawn({{BinaryPath("bin/tilecheck"), "check", op_->Folder(), "--update", "--cases", "cases.json"},
             {"TILECHECK_CACHE=" + BinaryPath("cache").string()},
             scratch_.Path()},
            {-1, -1, -1});
  pollfd first_change = {changes.Get(), POLLIN, 0};
  EXPECT_EQ(poll(&first_change, 1, 300000), 1);
  kill(update, SIGKILL);
  WaitFor(update);
  EXPECT_THAT(Goldens(), testing::AnyOf(2U, 20U));
  EXPECT_EQ(Run({"check", "--update", "--cases", "cases.json"}).status, 0);
  EXPECT_EQ(Run({"check", "--cases", "cases.json"}).status, 0);
}

TEST_F(SharedFolder, FuzzersSideBySideKeepEachOthersCorpus) {
  const auto corpus = [&](const std::string& out) {
    std::set<std::string> cases;
    for (const fs::path& file : fs::directory_iterator(scratch_.Path() / out / "corpus")) {
      for (const Case& stored : ReadCaseFile(file).cases) cases.insert(ToString(stored));
    }
    return cases;
  };
  std::array<size_t, 2> reported{};
  SideBySide(2, [&](int i) {
    const CliResult run =
        Run({"fuzz", "--runs", "2000", "--seed", std::to_string(i + 1), "--out", "输出 out", "--json"});
    EXPECT_LE(run.status, 1) << run.All();
    reported[i] = run.AsJson()["chips"][0]["corpus"];
  });
  EXPECT_GE(corpus("输出 out").size(), std::max<size_t>({1, reported[0], reported[1]}));
}

TEST_F(SharedFolder, ABaselineKeepsWhatAnotherRunAddsWhileThisOneWaits) {
  const std::string other = ReadFile(SourcePath("tests/fixtures/formats/v1/baseline.json"));
  scratch_.Write("cases.json", ManyCases("c", 1));
  std::future<CliResult> update;
  {
    const FolderLock other_run(scratch_.Path(), FolderLock::Use::kUsersFiles);
    update = std::async(std::launch::async, [&] {
      return Run({"check", "--update", "--cases", "cases.json", "--baseline", "known.json", "--update-baseline"});
    });
    // The golden is the last thing that it writes before the baseline.
    while (update.wait_for(50ms) == std::future_status::timeout && !fs::exists(scratch_.Path() / "golden")) continue;
    EXPECT_EQ(update.wait_for(500ms), std::future_status::timeout);
    scratch_.Write("known.json", other);
  }
  EXPECT_THAT(update.get().err, HasSubstr("known.json holds 1 finding"));
}

TEST_F(SharedFolder, FilesAsPeopleSaveThemGiveTheSameResult) {
  scratch_.Write("clean.json", R"({"version": 1, "cases": [{"name": "尾 块", "profile": "Ascend910B4",
    "inputs": {"x": {"shape": [4, 1000], "dtype": "float16", "format": "ND"}}, "attrs": {"factor": "nan"}}]})");
  ASSERT_EQ(Run({"check", "--update", "--cases", "clean.json", "--golden", "基准 golden"}).status, 0);
  const fs::path golden = "基准 golden/Scale/Ascend910B4.json";
  const auto from_windows = [](const std::string& text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
  };
  scratch_.Write(golden, from_windows(ReadFile(scratch_.Path() / golden)));
  const std::string clean = Run({"run", "--cases", "clean.json", "--json"}).out;
  EXPECT_THAT(clean, AllOf(HasSubstr("尾 块"), HasSubstr("accepted")));
  for (const std::string dtype : {"DT_FLOAT16", "FP16", "Half"}) {
    scratch_.Write("用例 1.json", from_windows(R"({"version": 1.0, "cases": [{"name": "尾 块", "profile": "ASCEND910b4",
      "inputs": {"x": {"shape": [4.0, 1e3], "dtype": ")" +
                                               dtype + R"(", "format": "nd"}}, "attrs": {"factor": "NaN"}}]})"));
    EXPECT_EQ(Run({"run", "--cases", "用例 1.json", "--json"}).out, clean);
  }
  const CliResult check = Tilecheck({"check", op_->Folder(), "--cases", "用例 1.json", "--golden", "基准 golden"},
                                    scratch_.Path(), {"TILECHECK_CACHE=" + (scratch_.Path() / "缓存 cache").string()});
  EXPECT_EQ(check.status, 0) << check.All();
}

}  // namespace
}  // namespace tilecheck

#include <fnmatch.h>

#include <sstream>

#include "tests/cli.h"
#include "tests/transcripts.h"

namespace tilecheck {
namespace {

constexpr const char* kEndMark = "\x01";

// `...` stands for any text, and on a line of its own for any lines or none.
std::string PatternOf(const std::string& line) {
  if (line == "...") return "*";
  std::string pattern;
  for (const char c : line)
    pattern += std::string_view("[*?\\").find(c) == std::string_view::npos ? std::string(1, c) : std::string("\\") + c;
  for (size_t at = 0; (at = pattern.find("...")) != std::string::npos;) pattern.replace(at, 3, "*");
  return pattern + "\n";
}

// Runs the page's ```console blocks in `folder`, and returns the number of commands.
size_t FollowPage(const std::string& name, const std::filesystem::path& folder) {
  std::string script = "set -e\n";
  std::vector<std::string> commands;
  std::vector<std::string> patterns;
  std::istringstream page(ReadFile(SourcePath(name)));
  bool in_block = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
    } else if (in_block && line.starts_with("$ ")) {
      commands.push_back(line.substr(2));
      patterns.emplace_back();
      script += (line.find("$?") != std::string::npos ? "set +e; " : "") + commands.back() + "\nset -e; printf " +
                kEndMark + "\n";
    } else if (in_block) {
      patterns.back() += PatternOf(line);
    }
  }
  const CommandResult run =
      RunCommand({.arguments = {"bash", "-c", script},
                  .environment = {"PATH=" + BinaryPath("bin").string() + ":" + std::getenv("PATH"),
                                  "TILECHECK_CACHE=" + BinaryPath("cache").string()},
                  .folder = folder});
  EXPECT_TRUE(run.termination.Succeeded()) << run.out << run.err;
  std::istringstream outputs(run.out);
  for (size_t i = 0; i < commands.size(); ++i) {
    std::string output;
    std::getline(outputs, output, *kEndMark);
    EXPECT_EQ(fnmatch(patterns[i].c_str(), output.c_str(), 0), 0) << commands[i] << "\nprinted:\n"
                                                                  << output << "the page shows:\n"
                                                                  << patterns[i];
  }
  return commands.size();
}

TEST(Tutorial, EveryCommandPrintsWhatThePageShows) {
  const ScratchFolder root;
  std::filesystem::create_directory(root.Path() / "build");
  std::filesystem::create_directory_symlink(SourcePath("docs"), root.Path() / "docs");
  EXPECT_GE(FollowPage("docs/tutorial.md", root.Path()), 10U);
}

TEST(AdoptionGuide, EveryCommandPrintsWhatThePageShows) {
  const ScratchFolder root;
  for (const char* folder : {"docs/examples/scale", "tests/fixtures/guarded"}) {
    std::filesystem::create_directories(root.Path() / folder);
    std::filesystem::copy(SourcePath(folder), root.Path() / folder, std::filesystem::copy_options::recursive);
  }
  EXPECT_GE(FollowPage("docs/adopting.md", root.Path()), 10U);
}

// The lines of a page's code blocks, without the comments after its commands, which are translated.
std::vector<std::string> CodeIn(const std::string& name) {
  std::vector<std::string> code;
  std::istringstream page(ReadFile(SourcePath(name)));
  bool in_block = false;
  for (std::string line; std::getline(page, line);) {
    if (line.starts_with("```")) in_block = !in_block;
    if (in_block) code.push_back(line.substr(0, line.find("  # ")));
  }
  return code;
}

TEST(ChinesePages, HaveTheCommandsOfTheEnglishOnes) {
  for (const std::string page : {"README", "docs/tutorial"}) {
    EXPECT_GT(CodeIn(page + ".md").size(), 10U);
    EXPECT_THAT(CodeIn(page + ".zh-CN.md"), testing::ElementsAreArray(CodeIn(page + ".md")));
  }
}

TEST(Reference, IsWhatTheProgramSaysNow) {
  const ScratchFolder written;
  const CommandResult run =
      RunCommand({{SourcePath("tools/dev/write-reference"), BinaryPath("bin/tilecheck"), written.Path()}});
  ASSERT_TRUE(run.termination.Succeeded()) << run.err;
  for (const std::string page : {"commands.md", "checks.md"})
    EXPECT_EQ(ReadFile(written.Path() / page), ReadFile(SourcePath("docs/" + page))) << "run tools/dev/write-reference";
}

TEST(Manual, EveryOtherCommandComesToAVerdict) {
  const ScratchFolder root;
  for (const char* folder : {"cases/concat", "cases/rms_norm", "cases/common", "golden/Concat", "golden/RmsNorm",
                             "docs/examples/add_custom", "docs/examples/direct", "tests/fixtures/guarded"}) {
    std::filesystem::create_directories(root.Path() / folder);
    std::filesystem::copy(SourcePath(folder), root.Path() / folder, std::filesystem::copy_options::recursive);
  }
  std::filesystem::copy(SourcePath("tilecheck.json"), root.Path());
  const std::string make_repository =
      "git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm start && "
      "git update-ref refs/remotes/origin/main HEAD && echo >> cases/rms_norm/cases.json";
  ASSERT_TRUE(RunAsShown(make_repository, root.Path(), {}).termination.Succeeded());
  size_t count = 0;
  for (const std::filesystem::path& page : std::filesystem::directory_iterator(SourcePath("docs"))) {
    if (page.extension() != ".md") continue;
    for (const std::string& command : CommandsIn(page)) {
      if (command.find("--slurm") != std::string::npos) continue;  // campaign_test.cc has a cluster for it.
      // The budgets are cut, and one operator stands for a repository.
      const CommandResult run = RunAsShown(command, root.Path(),
                                           {{"--time [0-9]+", "--time 8"},
                                            {"--fuzz-runs [0-9]+", "--fuzz-runs 500"},
                                            {" (\\.|cases) ", " cases/rms_norm "}});
      EXPECT_THAT(run.termination.exit_code, testing::Optional(testing::AnyOf(0, 1))) << command << run.out << run.err;
      ++count;
    }
  }
  EXPECT_GE(count, 10U);
}

TEST(Readme, TheStepsOnOnesOwnOperatorLeadFromAQuestionToAGreenGate) {
  const ScratchFolder root;
  std::filesystem::copy(SourcePath("tests/fixtures/assuming/keep_largest"), root.Path() / "op",
                        std::filesystem::copy_options::recursive);
  std::vector<int> statuses;
  for (const std::string& command : CommandsIn(SourcePath("README.md"))) {
    const bool needs_tests = command.starts_with("tilecheck gtest");
    const CommandResult run =
        RunAsShown(command, root.Path(),
                   {{"OP", needs_tests ? SourcePath("tests/fixtures/repo/rows/copy_rows").string() : "op"},
                    {"FILE", "found/findings/division-by-zero*.json"},
                    {"--time 60", "--runs 2000 --seed 1"},
                    {"--fuzz-runs 20000", "--fuzz-runs 500"}});
    statuses.push_back(run.termination.exit_code.value_or(-1));
  }
  EXPECT_THAT(statuses, testing::ElementsAre(3, 0, 0, 0, 0, 0));
}

TEST(CubePage, ItsCommandPrintsWhatThePageShows) { EXPECT_EQ(FollowPage("docs/cube.md", SourcePath("")), 1U); }

TEST(Readme, EveryCommandPrintsWhatThePageShows) {
  const ScratchFolder root;
  for (const char* folder : {"cases", "golden", "docs/examples/add_custom", "tests/fixtures/assuming/keep_largest"}) {
    std::filesystem::create_directories(root.Path() / folder);
    std::filesystem::copy(SourcePath(folder), root.Path() / folder, std::filesystem::copy_options::recursive);
  }
  std::filesystem::copy(SourcePath("tilecheck.json"), root.Path());
  EXPECT_EQ(FollowPage("README.md", root.Path()), 3U);
}

}  // namespace
}  // namespace tilecheck

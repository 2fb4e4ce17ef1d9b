// The HTML report in a real browser. It is that of a campaign with findings, an operator that does not build, and an
// interruption, opened after the project and the output folder have both moved.
#include <csignal>

#include "tests/browser.h"
#include "tests/cli.h"
#include "tests/planted_operator.h"
#include "tests/slurm_cluster.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kHostile = R"(</pre></noscript></title><img src=x onerror="document.title='ran'">&amp;{0})";

class ReportPage : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    scratch_ = std::make_unique<ScratchFolder>();
    const std::string comment = std::string("  // \xb3\xfd ") + kHostile;
    const std::string never_run = "\n  if (total < 0) {\n    note = 12345;" + comment + "\n  }";
    scratch_->Write("project/ops/Divides/op_host/tiling.cpp",
                    PlantedOperator("Divides", kLongRowBug + comment + never_run));
    scratch_->Write("project/ops/Overflows/op_host/tiling.cpp", PlantedOperator("Overflows", kOverflowBug));
    scratch_->Write("project/ops/Broken/op_host/tiling.cpp", PlantedOperator("Broken", "undeclared();"));
    RunInterruptedCampaign();
    fs::create_directories(Downloads().parent_path());
    fs::rename(scratch_->Path() / "project/nightly", Downloads());
    fs::rename(scratch_->Path() / "project", scratch_->Path() / "checkout");
  }
  static void TearDownTestSuite() { scratch_.reset(); }

  static fs::path Downloads() { return scratch_->Path() / "down loads/it's #1"; }

  static void RunInterruptedCampaign() {
    const Descriptor output = Descriptor::MemoryFile();
    ChildProcess campaign(
        Spawn({{BinaryPath("bin/tilecheck"), "campaign", "ops", "--time", "10", "--jobs=2", "--out", "nightly"},
               {"TILECHECK_CACHE=" + BinaryPath("cache").string()},
               scratch_->Path() / "project"},
              {-1, output.Get(), output.Get()}));
    EXPECT_TRUE(Eventually([&] {
      return testing::Value(output.Contents(), AllOf(HasSubstr(" s  Divides on "), HasSubstr(" s  Overflows on ")));
    })) << output.Contents();
    campaign.Signal(SIGINT);
    EXPECT_EQ(campaign.Wait().exit_code, 3) << output.Contents();
  }

  static inline std::unique_ptr<ScratchFolder> scratch_;
};

TEST_F(ReportPage, SaysTheVerdictFirstAndKeepsTextAsText) {
  const Json sarif = ReadJsonFile(Downloads() / "findings.sarif")["runs"][0]["results"];
  const auto division =
      std::ranges::find_if(sarif, [](const Json& result) { return result["ruleId"] == "division-by-zero"; });
  const std::string id = (*division)["partialFingerprints"]["tilecheck/v1"];
  Json said = Browse(Downloads(), R"js(
      await visit("report.html?operator=Overflows#)js" +
                                      id + R"js(");
      say("linked", shown(".finding:target[open]")[0].dataset.operator);
      await visit("report.html");
      say("headline", texts("body > :first-child h1")[0]);
      say("problems", texts("#problems")[0]);
      choose("text", "ONERROR");
      say("found", shown(".finding, .operator").map((card) => card.dataset.operator));
      choose("text", "");
      for (const card of all("details.operator")) card.open = true;
      await settle();
      say("faulty lines", String(all(".finding mark").map((mark) => mark.textContent)));
      say("missed lines", String(all(".uncovered mark").map((mark) => mark.textContent)));
      say("loads", all("img, [src], link").length);
      say("legends", all("figure").length > 0 && all("figure").every((chart) => chart.querySelector("figcaption i")));
      for (const order of ["ascending", "descending"]) {
        await click("#table th");
        say(order, texts("#table td:first-child"));
      }
      say("title", page().document.title);)js");
  const std::string verdict = "FAILED: 2 new bugs; 1 operator not tested; interrupted";
  EXPECT_THAT(said["title"], StartsWith(verdict));
  EXPECT_EQ(said["headline"], verdict);
  EXPECT_EQ(said["linked"], "Divides");
  EXPECT_THAT(said["problems"].get<std::string>(),
              AllOf(HasSubstr("The run was interrupted"), HasSubstr("Broken on Ascend910B1 was not tested")));
  EXPECT_EQ(said["found"], Texts({"Divides", "Divides"}));
  EXPECT_THAT(said["faulty lines"].get<std::string>(), AllOf(HasSubstr(kLongRowBug), HasSubstr(kHostile)));
  EXPECT_THAT(said["missed lines"].get<std::string>(), AllOf(HasSubstr("note = 12345;"), HasSubstr(kHostile)));
  EXPECT_EQ(said["loads"], 0);
  EXPECT_EQ(said["legends"], true);
  EXPECT_EQ(said["ascending"], Texts({"Broken", "Divides", "Overflows"}));
  EXPECT_EQ(said["descending"], Texts({"Overflows", "Divides", "Broken"}));
}

TEST_F(ReportPage, ACopiedCommandReplaysInAnotherCheckout) {
  Json said = Browse(Downloads(), R"js(
      await visit("report.html?operator=Divides");
      say("command", (await copy(".copy button"))[0]);
      say("button", texts(".copy button")[0]);
      say("where", shown(".copy")[0].previousElementSibling.textContent);)js");
  const std::string command = said["command"];
  ASSERT_THAT(command, AllOf(StartsWith("tilecheck replay "), HasSubstr("down loads")));
  EXPECT_EQ(said["button"], "Copied");
  EXPECT_THAT(said["where"], HasSubstr("the one that holds ops/Divides"));
  const CommandResult replayed = RunCommand({{"bash", "-c", "PATH=$0:$PATH; " + command, BinaryPath("bin")},
                                             {"TILECHECK_CACHE=" + BinaryPath("cache").string()},
                                             scratch_->Path() / "checkout"});
  EXPECT_EQ(replayed.termination.exit_code, 1) << replayed.err;
  EXPECT_THAT(replayed.out, HasSubstr("division-by-zero"));
}

TEST_F(ReportPage, CheckAndFuzzWriteTheSamePage) {
  const fs::path checkout = scratch_->Path() / "checkout";
  Tilecheck({"check", "ops/Divides", "--fuzz-runs", "2000", "--html", "checked.html"}, checkout);
  Tilecheck({"fuzz", "ops/Divides", "--runs", "2000", "--seed", "1", "--out", "found", "--html", "fuzzed.html"},
            checkout);
  for (const char* page : {"checked.html", "fuzzed.html"})
    EXPECT_THAT(ReadFile(checkout / page), AllOf(HasSubstr("<title>FAILED: 1 new bug"), HasSubstr("tilecheck replay ")))
        << page;
}

}  // namespace
}  // namespace tilecheck

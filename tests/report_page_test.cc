// The HTML report in a real browser. It is that of a campaign with findings, an operator that does not build, and an
// interruption, opened after the project and the output folder have both moved.
#include <unistd.h>

#include <csignal>

#include "tests/cli.h"
#include "tests/planted_operator.h"
#include "tests/slurm_cluster.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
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

  /// Opens the page at `address` and runs the script in it. Returns what the script passed to `say`.
  static std::vector<std::string> Browse(const std::string& address, const std::string& script) {
    const std::string probe = R"js(<script>
      const said = [];
      const say = (...values) => said.push(...values.map((value) => encodeURIComponent(value)));
      const shown = (selector) => all(selector).filter((element) => element.checkVisibility());
      const choose = (name, value) => { form.elements[name].value = value; form.dispatchEvent(new Event("input")); };
      const settle = () => new Promise((done) => setTimeout(done, 50));
      (async () => { try { )js" +
                              script + R"js( } catch (error) { say(error); }
        document.body.textContent = "said " + JSON.stringify(said.map(decodeURIComponent).map((text) => [...new TextEncoder().encode(text)]));
      })();</script>)js";
    WriteFileAtomically(Downloads() / "probed.html", ReadFile(Downloads() / "report.html") + probe);
    std::vector<std::string> chromium = {
        "chromium",
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--user-data-dir=" + (scratch_->Path() / "profile").string(),
        "--virtual-time-budget=5000",
        "--dump-dom",
        "file://" + scratch_->Path().string() + "/down%20loads/it's%20%231/probed.html" + address};
    if (geteuid() == 0) chromium.emplace_back("--no-sandbox");
    const CommandResult dumped = RunCommand({chromium}, std::chrono::minutes(3));
    const size_t start = dumped.out.find("<body>said ");
    if (start == std::string::npos) return {dumped.err};
    const std::string list = dumped.out.substr(dumped.out.find('[', start));
    std::vector<std::string> said;
    for (const Json& text : Json::parse(list.substr(0, list.find('<')))) {
      const Bytes bytes = text.get<Bytes>();
      said.emplace_back(bytes.begin(), bytes.end());
    }
    return said;
  }

  static inline std::unique_ptr<ScratchFolder> scratch_;
};

TEST_F(ReportPage, SaysTheVerdictFirstAndKeepsTextAsText) {
  const std::string verdict = "FAILED: 2 new findings; 1 operator not tested; interrupted";
  EXPECT_THAT(
      Browse("", R"js(
      say(document.title, all("body > :first-child h1")[0].textContent, all(".totals b").slice(0, 4).map((b) => b.textContent));
      say(shown("#problems")[0].innerText);
      for (const card of all("details.operator")) card.open = true;
      await settle();
      say(all(".finding mark").map((mark) => mark.textContent), all(".uncovered mark").map((mark) => mark.textContent));
      say(all("img, [src], link").length, all("figure").length > 0 && all("figure").every((chart) => chart.querySelector("figcaption i")));
      for (let i = 0; i < 2; ++i) { all("#table th")[0].click(); say(all("#table td:first-child").map((cell) => cell.textContent)); })js"),
      ElementsAre(StartsWith(verdict), verdict, "2,0,0,1",
                  AllOf(HasSubstr("The run was interrupted"), HasSubstr("Broken on Ascend910B1 was not tested")),
                  AllOf(HasSubstr(kLongRowBug), HasSubstr(kHostile)),
                  AllOf(HasSubstr("note = 12345;"), HasSubstr(kHostile)), "0", "true", "Broken,Divides,Overflows",
                  "Overflows,Divides,Broken"));
}

TEST_F(ReportPage, FiltersKeepsTheFilterInTheAddressAndFollowsLinks) {
  const Json sarif = ReadJsonFile(Downloads() / "findings.sarif")["runs"][0]["results"];
  const auto division =
      std::ranges::find_if(sarif, [](const Json& result) { return result["ruleId"] == "division-by-zero"; });
  const std::string id = (*division)["partialFingerprints"]["tilecheck/v1"];
  EXPECT_THAT(Browse("?kind=overflow&standing=new", R"js(
      const operators = () => shown(".finding").map((card) => card.dataset.operator);
      say(operators());
      choose("kind", ""); choose("text", "DIVIDED BY");
      say(operators(), location.search);
      choose("text", ""); choose("operator", "Overflows");
      say(operators(), shown("#table tbody tr").length);
      location.hash = ")js" + id + R"js(";
      await settle();
      say(shown(".finding:target[open]")[0].dataset.operator);
      location.hash = "op-Divides-Ascend910B1";
      await settle();
      say(shown(":target .uncovered").length);)js"),
              ElementsAre("Overflows", "Divides", "?text=DIVIDED+BY&standing=new", "Overflows", "1", "Divides", "1"));
}

TEST_F(ReportPage, ACopiedCommandReplaysInAnotherCheckout) {
  const std::vector<std::string> said = Browse("?operator=Divides", R"js(
      navigator.clipboard.writeText = async (text) => say(text);
      const button = shown(".replay button")[0];
      button.click();
      await settle();
      say(button.textContent, button.parentElement.previousElementSibling.textContent);)js");
  ASSERT_THAT(said,
              ElementsAre(StartsWith("tilecheck replay "), "Copied", HasSubstr("the one that holds ops/Divides")));
  const CommandResult replayed = RunCommand({{"bash", "-c", "PATH=$0:$PATH; " + said[0], BinaryPath("bin")},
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
    EXPECT_THAT(ReadFile(checkout / page),
                AllOf(HasSubstr("<title>FAILED: 1 new finding"), HasSubstr("tilecheck replay ")))
        << page;
}

}  // namespace
}  // namespace tilecheck

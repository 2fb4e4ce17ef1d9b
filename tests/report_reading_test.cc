// What a reader sees and can do on the report page, in a real browser. The report is made of values, and has a finding
// of every verdict and standing and a kernel in every state.
#include "tests/browser.h"
#include "tools/report/kernel_state.h"
#include "tools/report/page/page.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kChip = "Ascend910B1";
constexpr const char* kIfYes = R"({"where": ["window <= 64"]})";
constexpr const char* kIfNo = R"({"occurs": ["window > 64"]})";

class ReportReading : public testing::Test {
 protected:
  void SetUp() override {
    std::string source;
    for (int line = 1; line <= 30; ++line) source += "  Step" + std::to_string(line) + "();\n";
    source_ = scratch_.Write("ops/tiling.cpp", source);
    RunReport report{.command = RunReport::Command::kCampaign, .root = scratch_.Path(), .run = 2};
    report.operators = {Operator("Add", {.ran = 40, .exact_keys = {1}}),
                        Operator("GatherRowsOfAPagedKeyValueCache",
                                 {.ran = 494, .inexact = 368, .exact_keys = {1}, .inexact_keys = {{2, "it loops"}}}),
                        Operator("Sort", {.inexact = 9, .inexact_keys = {{1, "a float steers it"}}}),
                        Operator("Topk", {.left_out = "--no-kernel is given"})};
    AddFindings(report.operators[0], report.operators[1]);
    scratch_.Write("report.html", FormatHtml(report, scratch_.Path()));
    report.operators = {report.operators.back()};
    scratch_.Write("passed.html", FormatHtml(report, scratch_.Path()));
  }

  OperatorResult Operator(const std::string& type, const KernelTally& kernel) const {
    const SearchFigures search{.profile = kChip,
                               .fuzzing = {.counts = {.executions = 100, .accepted = 60}, .seconds = 2},
                               .reach = {.tiling_keys = {1}, .plans = {{64, 1, 1}, {4096, 1, 8}}}};
    OperatorResult result{.op = type,
                          .folder = scratch_.Path() / "ops" / type,
                          .title = type,
                          .searches = {search},
                          .notes = {"a note on " + type + " & its rows"},
                          .kernel = kernel,
                          .kernel_scope = {.by_chip = {{kChip, kernel}}}};
    ListKernelGaps({}, result);
    return result;
  }

  TrackedFinding& Add(OperatorResult& result, int line, Finding finding, const char* chip = kChip) const {
    finding.location = source_ + ":" + std::to_string(line);
    finding.message = "it goes wrong in step " + std::to_string(line);
    return result.findings.emplace_back(Track(result.op, result.folder, chip, finding));
  }

  // In an order that is not the page's.
  void AddFindings(OperatorResult& add, OperatorResult& gather) const {
    using enum FindingKind;
    Add(add, 1, {.kind = kUnwritten, .judgement = {Verdict::kWarning, Effect::kPasses}});
    Add(add, 2,
        {.kind = kNull,
         .reach = {Reachability::kRuledOut, InputClass::kLegal, Likelihood::kMalformed, "x has no rows"},
         .judgement = {Verdict::kMissingCheck, Effect::kFails}});
    Add(gather, 3,
        {.kind = kTruncation,
         .reach = {.reachability = Reachability::kOpen,
                   .question = OpenQuestion{"Is window at most 64?\nREADME.md:3: window is <65", kIfYes, kIfNo}},
         .judgement = {Verdict::kQuestion, Effect::kAsks}});
    Add(add, 4, {.kind = kOverflow}).standing = Standing::kKnown;
    TrackedFinding& baselined = Add(add, 5, {.kind = kMemory});
    baselined.standing = Standing::kKnown;
    baselined.excused = true;
    Add(add, 6, {.kind = kHang}).standing = Standing::kFixed;
    for (const char* chip : {kChip, "Ascend950"}) {
      Add(gather, 10, {.kind = kKernelRace, .trail = {source_ + ":20:0"}}, chip).picture =
          R"(<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="60" font-size="12">)"
          R"(<text x="10" y="20">core 0</text></svg>)";
    }
  }

  ScratchFolder scratch_;
  std::string source_;
};

TEST_F(ReportReading, VerdictsComeFirstAndEachKernelHasOneState) {
  Json said = Browse(scratch_.Path(), R"js(
      await visit("report.html");
      say("headline", texts("h1")[0]);
      say("tiles", texts(".totals a").slice(0, 11).join(", "));
      say("cards", all(".finding > summary").map((summary) =>
          [...summary.querySelectorAll(".tag, b")].map((part) => part.textContent).join("/")));
      say("answers", await copy(".asks button"));
      say("quotes", texts(".asks blockquote"));
      say("race", texts("[data-kind=kernel-race] mark").map((line) => line.split(" ").pop()));
      say("chips", texts("[data-kind=kernel-race] p small")[0]);
      say("missing check", all("[data-kind=null]")[0].textContent);
      const gather = row("GatherRowsOfAPagedKeyValueCache");
      say("gather", [gather.Kernel, gather["Exact runs"], gather["Inexact runs"]]);
      say("green", all("#table .clean").length);
      say("topk", row("Topk").Kernel);
      await click("#table th", "Kernel");
      say("sorted", texts("#table td:nth-child(3) .tag"));
      await click(".totals a", "not checked");
      say("not checked", texts("#table td:first-child"));
      await click("#table a", "Sort");
      say("help", texts("details:target .gaps li"));
      await visit("passed.html");
      say("passed", texts("h1")[0]);)js");
  EXPECT_EQ(said["headline"], "FAILED: 1 new bug; 1 known bug; 1 new question; 1 new missing check");
  EXPECT_EQ(said["tiles"],
            "3 bugs, 1 question, 1 missing check, 1 warning, 3 new, 1 known, 1 baselined, 1 fixed, "
            "1 checked, 1 partly checked, 2 not checked");
  EXPECT_EQ(said["cards"],
            Texts({"bug/new/kernel-race", "bug/known/overflow", "bug/baselined/memory", "question/new/truncation",
                   "missing check/new/null", "warning/unwritten", "fixed/hang"}));
  const std::string add = "tilecheck contract ops/GatherRowsOfAPagedKeyValueCache --add '";
  EXPECT_EQ(said["answers"], Texts({add + kIfYes + "'", add + kIfNo + "'"}));
  EXPECT_EQ(said["quotes"], Texts({"README.md:3: window is <65"}));
  EXPECT_EQ(said["race"], Texts({"Step10();", "Step20();"}));
  EXPECT_THAT(said["chips"], HasSubstr("On Ascend910B1, Ascend950."));
  EXPECT_THAT(said["missing check"].get<std::string>(), AllOf(HasSubstr("no caller makes this call: x has no rows"),
                                                              Not(HasSubstr("legal")), Not(HasSubstr("malformed"))));
  EXPECT_EQ(said["gather"], Texts({"partly checked missing key 2", "494", "368"}));
  EXPECT_EQ(said["green"], 0);
  EXPECT_EQ(said["topk"], "not checked the kernel was not run: --no-kernel is given");
  EXPECT_EQ(said["sorted"], Texts({"not checked", "not checked", "partly checked", "checked"}));
  EXPECT_EQ(said["not checked"], Texts({"Sort", "Topk"}));
  EXPECT_EQ(said["help"], Texts({"key 1: no plan of this key ran exactly: a float steers it"}));
  EXPECT_EQ(said["passed"], "PASSED, with the kernel not checked");
}

TEST_F(ReportReading, ThePageShowsWhatItsAddressSays) {
  Json said = Browse(scratch_.Path(), R"js(
      const kinds = () => shown(".finding").map((card) => card.dataset.kind);
      const status = () => texts("#filter output")[0];
      await visit("report.html");
      choose("operator", "Add");
      await click(".finding[open] a", "Link to this finding");
      choose("operator", "Sort");
      await back();
      say("after back", [page().location.search, all("[name=operator]")[0].value, ...texts("#table td:first-child")]);

      await visit("report.html?kind=overflow#" + all("[data-kind=truncation]")[0].id);
      say("overridden", [...kinds(), status()]);

      await visit("report.html?operator=Gone");
      say("absent", [all("[name=operator]")[0].selectedOptions[0].text, status()]);
      choose("operator", "");
      say("taken back", kinds().length);

      choose("standing", "known");
      say("known", kinds());
      await click(".totals a", "new");
      say("tile", kinds());
      await back();
      say("before the tile", kinds());
      choose("standing", "baselined");
      say("baselined", [...kinds(), ...shown("h3").map((heading) => heading.firstChild.data.trim())]);

      await visit("report.html");
      for (const text of ["svg", "class=", "&amp;", "copy", "on sort & its"]) {
        choose("text", text);
        say("text " + text, shown("details.operator, .finding").length);
      }

      choose("text", "");
      await click("#table a", "Topk");
      const card = all("#op-Topk-Ascend910B1")[0];
      say("reopened", []);
      for (const part of ["a", "td:last-child"]) {
        card.open = false;
        await click(`#table [data-operator=Topk] ${part}`);
        said.reopened.push(card.open);
      })js");
  EXPECT_EQ(said["after back"], Texts({"?operator=Add", "Add", "Add"}));
  EXPECT_EQ(said["overridden"], Texts({"overflow", "truncation",
                                       "Showing 2 of 7 findings and 4 of 4 operators. One of them does not match the "
                                       "filters, and is shown because of the link."}));
  EXPECT_EQ(said["absent"],
            Texts({"Gone (not in this run)",
                   R"(Showing 0 of 7 findings and 0 of 4 operators. This run has no operator "Gone".)"}));
  EXPECT_EQ(said["taken back"], 7);
  EXPECT_EQ(said["known"], Texts({"overflow"}));
  EXPECT_EQ(said["tile"], Texts({"kernel-race", "truncation", "null"}));
  EXPECT_EQ(said["before the tile"], Texts({"overflow"}));
  EXPECT_EQ(said["baselined"], Texts({"memory", "Bugs"}));
  for (const char* markup : {"text svg", "text class=", "text &amp;", "text copy"})
    EXPECT_EQ(said[markup], 0) << markup;
  EXPECT_EQ(said["text on sort & its"], 1);
  EXPECT_EQ(said["reopened"], Json({true, true}));
}

TEST_F(ReportReading, APhoneCanReadThePicturesAndTheTable) {
  Json said = Browse(scratch_.Path(), R"js(
      await visit("report.html#op-Add-Ascend910B1", 390);
      const box = (selector) => all(selector)[0].getBoundingClientRect();
      say("picture", box(".picture img").width);
      say("chart", box("details:target svg").width);
      const table = all(".scroll")[0];
      table.scrollLeft = table.scrollWidth;
      say("scrolled", table.scrollLeft);
      say("name", Math.round(box("#table td").left - box(".scroll").left));
      say("last column is clear of it", box("#table td:last-child").left >= box("#table td").right);
      const root = page().document.documentElement;
      say("overflow", root.scrollWidth - root.clientWidth);)js");
  EXPECT_EQ(said["picture"], 1000);
  EXPECT_EQ(said["chart"], 520);
  EXPECT_GT(said["scrolled"], 390);
  EXPECT_EQ(said["name"], 0);
  EXPECT_EQ(said["last column is clear of it"], true);
  EXPECT_EQ(said["overflow"], 0);
}

}  // namespace
}  // namespace tilecheck

#include "tools/report/baseline/baseline.h"

#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;

Identity Division(std::vector<std::string> via, const std::string& function = "Div") {
  return {.op = "Op",
          .kind = "division-by-zero",
          .file = "a.cpp",
          .function = function,
          .code = "a / b",
          .via = std::move(via)};
}

Identity BadBlockDim(std::vector<std::string> via) {
  return {.op = "Op", .kind = "block-dim", .file = "a.cpp", .code = "SetTiling(Tile)", .via = std::move(via)};
}

TEST(MatchBaseline, CoversARenamedFunctionButNotACopy) {
  const Baseline baseline = {{.identity = Division({})}};
  EXPECT_THAT(MatchBaseline(baseline, {Division({}, "Other")}), ElementsAre(baseline.data()));
  EXPECT_THAT(MatchBaseline(baseline, {Division({}, "Other"), Division({})}), ElementsAre(nullptr, baseline.data()));
}

TEST(MatchBaseline, AnotherCallerIsNewEvenOnceTheKnownOneIsFixed) {
  const Identity known = Division({"@Div(7, n)"});
  const Identity other = Division({"@Div(9, m)"});
  const Baseline baseline = {{.identity = known}};
  EXPECT_THAT(MatchBaseline(baseline, {other, known}, {{known.Id(), {known}}}), ElementsAre(nullptr, baseline.data()));
  EXPECT_THAT(MatchBaseline(baseline, {other}, {{known.Id(), {}}}), ElementsAre(nullptr));
}

TEST(MatchBaseline, TheEntrysOwnCaseFollowsAnEditedCall) {
  const Identity known = Division({"@Div(7, n)"});
  const Identity edited = Division({"@Div(7, rows)"});
  const Baseline baseline = {{.identity = known}};
  EXPECT_THAT(MatchBaseline(baseline, {Division({"@Div(9, m)"}), edited}, {{known.Id(), {edited}}}),
              ElementsAre(nullptr, baseline.data()));
}

TEST(MatchBaseline, AnEntryWithoutCallersCoversTheOneThatItsCaseTakes) {
  const Identity listed = Division({});
  const Identity taken = Division({"@Div(7, n)"});
  const Identity other = Division({"@Div(9, m)"});
  const Baseline baseline = {{.identity = listed}};
  EXPECT_THAT(MatchBaseline(baseline, {other, taken}, {{listed.Id(), {taken}}}), ElementsAre(nullptr, baseline.data()));
  EXPECT_THAT(MatchBaseline(baseline, {other}, {{listed.Id(), {}}}), ElementsAre(nullptr));
  // With no case to ask, it covers one.
  EXPECT_THAT(MatchBaseline(baseline, {taken, other}), ElementsAre(baseline.data(), nullptr));
}

TEST(MatchBaseline, AnEntryAboutAPlanLapsesWithItsCase) {
  const Identity known = BadBlockDim({"@SetBlockDim(cores)"});
  const Identity elsewhere = BadBlockDim({"@SetBlockDim(0)"});
  const Baseline baseline = {{.identity = known}};
  EXPECT_THAT(MatchBaseline(baseline, {known}, {{known.Id(), {known}}}), ElementsAre(baseline.data()));
  EXPECT_THAT(MatchBaseline(baseline, {known}, {{known.Id(), {}}}), ElementsAre(nullptr));
  EXPECT_THAT(MatchBaseline(baseline, {elsewhere}, {{known.Id(), {elsewhere}}}), ElementsAre(nullptr));
}

}  // namespace
}  // namespace tilecheck

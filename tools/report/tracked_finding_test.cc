#include "tools/report/tracked_finding.h"

#include "harness/testing/test_files.h"
#include "tools/report/finding_groups.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;

Identity IdentityIn(const std::string& source, int line, const std::string& function = "ops::Split(long)",
                    const std::string& name = "tile.cpp") {
  const ScratchFolder scratch;
  return Identity::Of("Tile", {.kind = FindingKind::kDivisionByZero,
                               .message = "with " + std::to_string(line),
                               .location = scratch.Write(name, source).string() + ":" + std::to_string(line),
                               .function = function});
}

TEST(Identity, SurvivesMovedLinesCommentsLayoutAndParameters) {
  const std::string id = IdentityIn("{\n  return a / b;\n}\n", 2).Id();
  EXPECT_EQ(IdentityIn("int x;\r\n\r\n{\r\n\treturn a/b; /* x */ // \xb3\xfd\r\n}\r\n", 4).Id(), id);
  EXPECT_EQ(IdentityIn("{\n  return a / b;\n}\n{\n  return a / b;\n}\n", 5).Id(), id);
  EXPECT_EQ(IdentityIn("{\nreturn a / b;\n}", 2, "int (anonymous namespace)::Split<int>(int, char) const").Id(), id);
}

TEST(Identity, TellsApartOtherCodeAndCopiesOfALine) {
  const Identity first = IdentityIn("{\n  n = a / b;\n  n = a / b;\n}\n", 2);
  const Identity copy = IdentityIn("{\n  n = a / b;\n  n = a / b;\n}\n", 3);
  const Identity other = IdentityIn("{\n  n = a / c;\n}\n", 2);
  const Identity renamed = IdentityIn("{\n  n = a / b;\n}\n", 2, "Share()");
  for (const Identity& identity : {copy, other, renamed}) EXPECT_NE(identity.Id(), first.Id());
  EXPECT_TRUE(first.IsRenamed(renamed));
  EXPECT_FALSE(first.IsRenamed(copy));
  EXPECT_FALSE(first.IsRenamed(other));
  EXPECT_FALSE(first.IsRenamed(IdentityIn("{\n  n = a / b;\n}\n", 2, "Share()", "other.cpp")));
}

TEST(MergeProfiles, AFaultIsFixedOnlyWhenEveryChipSaysSo) {
  const auto on = [](const char* profile, Standing standing) {
    return TrackedFinding{.standing = standing, .profiles = {profile}};
  };
  const auto merged = MergeProfiles({on("a", Standing::kFixed), on("b", Standing::kNew), on("c", Standing::kKnown)});
  ASSERT_EQ(merged.size(), 1);
  EXPECT_EQ(merged[0].standing, Standing::kKnown);
  EXPECT_THAT(merged[0].profiles, ElementsAre("b", "c"));
  EXPECT_EQ(MergeProfiles({on("a", Standing::kFixed), on("b", Standing::kFixed)})[0].standing, Standing::kFixed);
}

TEST(Identity, TellsApartTwoCallsOfOneHelper) {
  const ScratchFolder scratch;
  const auto called_at = [&](const std::string& above, int line, int column) {
    const std::string file =
        scratch.Write("a.cpp", above + "return a / b;\n}\nx = Div(1, n) + Div(2, n);\nx = Div(1, n) + Div(2, n);\n");
    const int shift = above.empty() ? 0 : 1;
    return Identity::Of("Op", {.location = file + ":" + std::to_string(1 + shift),
                               .trail = {file + ":" + std::to_string(line + shift) + ":" + std::to_string(column)}});
  };
  const Identity first = called_at("", 3, 5);
  EXPECT_THAT(first.via, ElementsAre("x = @Div(1, n) + Div(2, n);"));
  EXPECT_EQ(called_at("// A new line.\n", 3, 5).Id(), first.Id());
  EXPECT_NE(called_at("", 3, 17).Id(), first.Id());
  EXPECT_NE(called_at("", 4, 5).Id(), first.Id());
}

TEST(GroupFindings, CountsOneCauseOnceAndPutsTypicalFirst) {
  const auto at = [](const char* code, const char* cause, Likelihood likelihood, Standing standing) {
    return TrackedFinding{.identity = {.code = code},
                          .finding = {.subject = code, .reach = {.likelihood = likelihood}, .cause = cause},
                          .standing = standing};
  };
  const std::vector<FindingGroup> groups = GroupFindings(MergeProfiles(
      {at("a", "size", Likelihood::kEdge, Standing::kKnown), at("b", "size", Likelihood::kEdge, Standing::kNew),
       at("c", "", Likelihood::kTypical, Standing::kNew), at("d", "size", Likelihood::kEdge, Standing::kFixed)}));
  ASSERT_EQ(groups.size(), 3);
  EXPECT_EQ(groups[0].first.identity.code, "c");
  EXPECT_EQ(groups[1].first.identity.code, "b");
  EXPECT_EQ(groups[1].others.size(), 1);
  EXPECT_EQ(ToString(CountGroups(groups)), "2 new, 0 known, 1 fixed");
}

TEST(GroupFindings, PutsVerdictsInOrderAndNeverLetsABaselinedFindingStandForOneThatFails) {
  const auto at = [](const char* code, const char* cause, Judgement judgement, bool excused = false) {
    return TrackedFinding{.identity = {.code = code},
                          .finding = {.subject = code, .judgement = std::move(judgement), .cause = cause},
                          .standing = Standing::kKnown,
                          .excused = excused};
  };
  std::string order;
  for (const FindingGroup& group : GroupFindings(MergeProfiles(
           {at("w", "", {Verdict::kWarning, Effect::kPasses}), at("m", "", {Verdict::kMissingCheck, Effect::kFails}),
            at("x", "size", {}, true), at("q", "size", {Verdict::kQuestion, Effect::kAsks}), at("b", "", {})})))
    order += group.first.identity.code;
  EXPECT_EQ(order, "bqmw");
}

TEST(FormatTracked, ShowsBothLinesOfARace) {
  const ScratchFolder scratch;
  const std::string file = scratch.Write("kernel.cpp", "Read(a);\nWrite(a);\n");
  EXPECT_THAT(
      FormatTracked(Track("Op", "", "chip",
                          {.kind = FindingKind::kKernelRace, .location = file + ":2", .trail = {file + ":1:0"}})),
      testing::HasSubstr("2 | Write(a);\n  the other access is at " + file + ":1\n      1 | Read(a);\n  case"));
}

}  // namespace
}  // namespace tilecheck

#include "tools/report/tracked_finding.h"

#include "harness/testing/test_files.h"
#include "tools/report/run_summary.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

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

TEST(Markdown, NamesAndLogsCannotLeaveTheirCodeSpans) {
  const std::string page = FormatMarkdown({.operators = {{.name = "a`b\n# <i>", .error = "x\n```\n@all"}}});
  EXPECT_THAT(page, HasSubstr("`` a`b # <i> ``\n````text\nx\n```\n@all\n````\n"));
}

}  // namespace
}  // namespace tilecheck

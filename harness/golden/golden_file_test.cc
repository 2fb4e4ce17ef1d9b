#include "harness/golden/golden_file.h"

#include "harness/testing/file_size_limit.h"
#include "harness/testing/side_by_side.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Outcome Accepted(Bytes data) {
  return {.status = Status::kAccepted,
          .plan = {.tiling_key = UINT64_MAX,
                   .block_dim = 2,
                   .data = std::move(data),
                   .data_size = 8,
                   .layout = {{.name = "rng.seed", .offset = 0},
                              {.name = "tail", .offset = 2, .count = 2, .is_array = true},
                              {.name = "scale", .type = DataType::kFloat32, .offset = 4}}}};
}

class GoldenFileTest : public testing::Test {
 protected:
  GoldenFile Open() const { return {path_, "Op", "chip"}; }

  // Through the file, as two runs would.
  std::vector<std::string> Changes(const Outcome& now) const {
    GoldenFile recorded = Open();
    recorded.Record(case_, Accepted({1, 0, 2, 3, 0, 0, 0xc0, 0x7f}));
    recorded.Save();
    std::vector<std::string> lines;
    for (const Difference& difference : Open().Compare(case_, now))
      lines.push_back(difference.field + " " + difference.before + " " + difference.after);
    return lines;
  }

  void Record(const std::string& name) const {
    GoldenFile golden = Open();
    golden.Record({.name = name}, Accepted({1, 0, 2, 3, 0, 0, 0, 0x40}));
    golden.Save();
  }

  ScratchFolder scratch_;
  std::filesystem::path path_ = GoldenFile::PathFor(scratch_.Path(), "Op", "chip:cores=2");
  Case case_{.name = "c"};
};

TEST_F(GoldenFileTest, PaddingNeverMattersAndNanEqualsNan) {
  EXPECT_THAT(Changes(Accepted({1, 9, 2, 3, 0, 0, 0xc0, 0x7f})), IsEmpty());
}

TEST_F(GoldenFileTest, NamesTheFieldAndBothValues) {
  Outcome now = Accepted({1, 0, 2, 4, 0, 0, 0, 0x3f});
  now.plan.block_dim = 3;
  EXPECT_THAT(Changes(now), ElementsAre("block_dim 2 3", "fields.tail[1] 3 4", "fields.scale \"nan\" 0.5"));
  EXPECT_THAT(Changes({.status = Status::kRejected}), ElementsAre("status accepted rejected"));
}

TEST_F(GoldenFileTest, SeesFieldsThatSwappedPlaces) {
  Outcome now = Accepted({1, 0, 2, 3, 0, 0, 0xc0, 0x7f});
  std::swap(now.plan.layout[0], now.plan.layout[1]);
  EXPECT_THAT(Changes(now), ElementsAre("order of fields rng.seed tail"));
}

TEST_F(GoldenFileTest, MasksAStructOrOneElement) {
  case_.mask = {"rng", "tail[0]"};
  EXPECT_THAT(Changes(Accepted({7, 0, 7, 7, 0, 0, 0xc0, 0x7f})), ElementsAre("fields.tail[1] 3 7"));
  EXPECT_THAT(ReadFile(path_), testing::HasSubstr(R"x("rng.seed": "(masked)")x"));
}

TEST_F(GoldenFileTest, MatchesAfterAFormatterDropsThePointOfAWholeFloat) {
  Record("c");
  std::string text = ReadFile(path_);
  WriteFileAtomically(path_, text.replace(text.find("2.0"), 3, "2"));
  EXPECT_THAT(Open().Compare(case_, Accepted({1, 0, 2, 3, 0, 0, 0, 0x40})), IsEmpty());
  EXPECT_EQ(Open().Compare(case_, Accepted({1, 0, 2, 3, 1, 0, 0, 0x40})).size(), 1U);
}

TEST_F(GoldenFileTest, SavingKeepsWhatAnotherRunSavedMeanwhile) {
  Record("orphan");
  GoldenFile slow = Open();
  slow.Remove("orphan");
  slow.Record({.name = "slow"}, {});
  Record("quick");
  slow.Save();
  EXPECT_THAT(Open().Names(), ElementsAre("quick", "slow"));
  SideBySide(40, [&](int i) { Record(std::to_string(i)); });
  EXPECT_EQ(Open().Names().size(), 42U);
}

TEST_F(GoldenFileTest, ARunKilledHalfWayThroughWritingLeavesTheOldFileAndNoLock) {
  Record("old");
  const std::string before = ReadFile(path_);
  const auto killed_run = [&] {
    const FileSizeLimit limit(before.size() / 2, [](int) { std::raise(SIGKILL); });
    Record("lost");
  };
  EXPECT_EXIT(killed_run(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(ReadFile(path_), before);
  Record("new");
  EXPECT_THAT(Open().Names(), ElementsAre("new", "old"));
}

TEST_F(GoldenFileTest, RefusesANewerVersion) {
  WriteFileAtomically(path_, R"({"version": 2})");
  EXPECT_THAT(InputErrorOf([&] { Open(); }), testing::HasSubstr("upgrade tilecheck"));
}

}  // namespace
}  // namespace tilecheck

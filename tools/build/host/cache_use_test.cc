#include "tools/build/host/cache_use.h"

#include <gmock/gmock.h>

#include "harness/files/scratch_folder.h"

namespace tilecheck {
namespace {

class CacheUse : public testing::Test {
 protected:
  // An entry of 1 MiB that was last used so many hours ago.
  std::filesystem::path Entry(const std::string& name, int hours) const {
    cache_.Write(name + "/unit.o", std::string(1 << 20, 'x'));
    std::filesystem::last_write_time(cache_.Write(name + "/.lock", ""),
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours));
    return cache_.Path() / name;
  }

  ScratchFolder cache_;
};

TEST_F(CacheUse, PruningRemovesWhatWasUsedLongestAgo) {
  const auto oldest = Entry("programs/a", 3);
  const auto newest = Entry("objects/b", 1);
  const auto between = Entry("kernels/c", 2);
  const auto finding = cache_.Write("findings/op/crash.json", "{}");
  EXPECT_EQ(PruneCache(cache_.Path(), 3).removed.entries, 0);
  EXPECT_EQ(PruneCache(cache_.Path(), 2).removed.bytes, 1 << 20);
  EXPECT_FALSE(exists(oldest));
  EXPECT_TRUE(exists(between));
  PruneCache(cache_.Path(), 1);
  EXPECT_TRUE(exists(newest));
  EXPECT_EQ(MeasureCache(cache_.Path()).at("objects").entries, 1);
  EXPECT_EQ(PruneCache(cache_.Path(), 0).left.entries, 0);
  EXPECT_TRUE(exists(finding));
}

TEST_F(CacheUse, WhatALiveRunHasUsedStays) {
  const auto used = Entry("programs/a", 3);
  const auto linked = Entry("objects/b", 3);
  const auto idle = Entry("objects/c", 1);
  UseCacheEntry(used);
  KeepCacheEntriesOf(cache_.Path(), {linked / "unit.o", cache_.Path() / "objects/gone/unit.o", "/elsewhere/unit.o"});
  EXPECT_EQ(PruneCache(cache_.Path(), 0).left.entries, 2);
  EXPECT_TRUE(exists(used));
  EXPECT_TRUE(exists(linked));
  EXPECT_FALSE(exists(idle));
}

TEST_F(CacheUse, ARunThatWasKilledKeepsNothing) {
  const auto run = cache_.Write("runs/killed", "");
  last_write_time(run, std::filesystem::file_time_type::clock::now() - std::chrono::hours(2));
  Entry("objects/a", 1);
  EXPECT_EQ(PruneCache(cache_.Path(), 0).left.entries, 0);
  EXPECT_FALSE(exists(run));
}

}  // namespace
}  // namespace tilecheck

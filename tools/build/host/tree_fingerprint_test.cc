#include "tools/build/host/tree_fingerprint.h"

#include <fstream>
#include <set>
#include <thread>

#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

class TreeFingerprintTest : public testing::Test {
 protected:
  // Each call stands for a new command.
  std::string Remembered(SourceLibrary& library) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // Lets the file system's clock tick.
    return TreeFingerprint(tree_.Path(), cache_.Path(), library, std::chrono::seconds(0));
  }

  ScratchFolder tree_;
  ScratchFolder cache_;
};

TEST_F(TreeFingerprintTest, FollowsEveryChangeThatAListingShows) {
  const std::filesystem::path header = tree_.Write("op/op_host/a.h", "1");
  const std::vector<std::function<void()>> changes = {
      [] {}, [&] { std::ofstream(header) << "2"; }, [&] { tree_.Write("op/op_host/b.cpp", ""); },
      [&] { tree_.Write("new/deep/CMakeLists.txt", ""); }, [&] { std::filesystem::remove(header); }};
  std::set<std::string> seen;
  for (const auto& change : changes) {
    change();
    SourceLibrary first;
    SourceLibrary second;
    const std::string fingerprint = Remembered(first);
    EXPECT_TRUE(seen.insert(fingerprint).second);
    EXPECT_EQ(Remembered(second), fingerprint);
    // A library is a snapshot, so one that had listed the tree would not see this file.
    const std::filesystem::path later = tree_.Write("later.cpp", "");
    EXPECT_THAT(second.Tree(tree_.Path()).sources, testing::Contains(later));
    std::filesystem::remove(later);
    SourceLibrary again;
    EXPECT_EQ(Remembered(again), fingerprint);
  }
}

TEST_F(TreeFingerprintTest, DoesNotRememberATreeThatHasJustChanged) {
  tree_.Write("a.cpp", "");
  SourceLibrary library;
  TreeFingerprint(tree_.Path(), cache_.Path(), library, std::chrono::hours(1));
  EXPECT_TRUE(std::filesystem::is_empty(cache_.Path()));
}

}  // namespace
}  // namespace tilecheck

#include "harness/files/text_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

TEST(WriteFileAtomically, KeepsALinkAndThePermissions) {
  const ScratchFolder scratch;
  const fs::path file = scratch.Write("shared/cases.json", "old");
  const fs::perms permissions = fs::perms::owner_all | fs::perms::group_write;
  fs::permissions(file, permissions);
  fs::create_symlink("shared/cases.json", scratch.Path() / "link.json");
  scratch.Write("link.json", "new");
  EXPECT_EQ(ReadFile(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), permissions);
}

TEST(WriteFileAtomically, WritesIntoAPipe) {
  const ScratchFolder scratch;
  const fs::path pipe = scratch.Path() / "report.xml";
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
  WriteFileAtomically(pipe, "text");
  char received[8] = {};
  EXPECT_EQ(read(reader, received, sizeof received), 4);
  EXPECT_STREQ(received, "text");
  close(reader);
}

TEST(WriteFileAtomically, TakesTheLongestName) {
  const ScratchFolder scratch;
  EXPECT_EQ(ReadFile(scratch.Write(std::string(255, 'n'), "text")), "text");
}

}  // namespace
}  // namespace tilecheck

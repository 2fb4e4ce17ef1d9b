#include "harness/checks/groups.h"

#include <gmock/gmock.h>

#include "harness/files/scratch_folder.h"

namespace tilecheck {
namespace {

TEST(AssignGroups, JoinsOneCauseAndCopiesOfOneStatementOnly) {
  const ScratchFolder scratch;
  const std::string older = scratch.Write("arch32.cpp", "tiles = rows / step;\ntiles = rows / step;\n");
  const std::string newer = scratch.Write("arch35.cpp", "\n\n  tiles = rows / step;\n");
  const auto division = [](const std::string& location, const std::string& function) {
    return Finding{.kind = FindingKind::kDivisionByZero, .location = location, .function = function};
  };
  std::vector<Finding> findings{division(older + ":1", "Old::Split()"),
                                division(newer + ":3", "New::Split()"),
                                division(older + ":2", "Old::Split()"),
                                {.kind = FindingKind::kTruncation, .location = "a.cpp:1", .cause = "the size of x"},
                                {.kind = FindingKind::kOverflow, .location = "a.cpp:2", .cause = "the size of x"},
                                {.kind = FindingKind::kOverflow, .location = "a.cpp:3", .cause = "the size of k"}};
  std::vector<Finding*> pointers;
  pointers.reserve(findings.size());
  for (Finding& finding : findings) pointers.push_back(&finding);
  AssignGroups("Op", pointers);
  const auto in_group = [](const char* name) { return testing::Field(&Finding::group, std::string("Op: ") + name); };
  EXPECT_THAT(findings, testing::ElementsAre(in_group("division-by-zero at arch32.cpp:1"),
                                             in_group("division-by-zero at arch32.cpp:1"),
                                             in_group("division-by-zero at arch32.cpp:2"), in_group("the size of x"),
                                             in_group("the size of x"), in_group("the size of k")));
}

}  // namespace
}  // namespace tilecheck

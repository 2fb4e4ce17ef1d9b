#include "tools/changes/change_reach.h"

#include "harness/profiles/builtin_profiles.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

class ChangeReachTest : public testing::Test {
 protected:
  void SetUp() override {
    tree_.Write("tilecheck.json", "{}");
    AddOperator("a", "#include \"shared/split.h\"\n#include \"gone.h\"\n");
    AddOperator("b", "#include \"shared/loose.h\"\n");
    AddOperator("c", "#include \"a/op_host/exported.h\"\n");
    tree_.Write("a/op_host/exported.h", "int Exported();");
    tree_.Write("a/op_host/helpers.cpp", "#include \"exported.h\"\n");
    tree_.Write("lib/include/shared/split.h", "#include \"deep.h\"\n");
    tree_.Write("lib/include/shared/deep.h", "");
    tree_.Write("lib/include/shared/loose.h", "");
    tree_.Write("lib/src/split.cpp", "#include \"private.h\"\n");
    tree_.Write("lib/src/private.h", "");
    tree_.Write("lib/src/odd_name.cpp", "#include \"shared/loose.h\"\n");
    tree_.Write("lib/src/unused.h", "");
  }

  void AddOperator(const std::string& name, const std::string& includes) {
    tree_.Write(name + "/op_host/" + name + "_tiling.cpp", includes + "IMPL_OP_OPTILING(" + name + ").Tiling(F);\n");
  }

  std::string AffectedBy(const std::string& file) const {
    ChangeReach reach({tree_.Path() / file});
    std::string names;
    for (const char* name : {"a", "b", "c"}) {
      if (reach.Affects(InspectOperator(tree_.Path() / name), {}, {BuiltinChips()[0]})) names += name;
    }
    return names;
  }

  ScratchFolder tree_;
};

TEST_F(ChangeReachTest, FollowsIncludesAndTheSourcesBehindThem) {
  EXPECT_EQ(AffectedBy("b/op_kernel/b.cpp"), "b");
  EXPECT_EQ(AffectedBy("lib/include/shared/deep.h"), "a");
  EXPECT_EQ(AffectedBy("lib/src/split.cpp"), "a");
  EXPECT_EQ(AffectedBy("lib/src/private.h"), "a");
  EXPECT_EQ(AffectedBy("lib/src/odd_name.cpp"), "b");
  EXPECT_EQ(AffectedBy("a/op_host/helpers.cpp"), "ac");
  EXPECT_EQ(AffectedBy("lib/include/gone.h"), "a");
}

TEST_F(ChangeReachTest, PassesOverWhatNoOperatorUses) {
  EXPECT_EQ(AffectedBy("lib/src/unused.h"), "");
  EXPECT_EQ(AffectedBy("a/README.md"), "");
  EXPECT_EQ(AffectedBy("ab/notes.txt"), "");
}

}  // namespace
}  // namespace tilecheck

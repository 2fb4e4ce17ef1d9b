#include "tools/build/changes/change_reach.h"

#include "harness/profiles/builtin_profiles.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

class ChangeReachTest : public testing::Test {
 protected:
  void SetUp() override {
    tree_.Write("tilecheck.json", "{}");
    AddOperator("a", "#include \"shared/split.h\"\n#include \"gone.h\"\n");
    AddOperator("b", "#include \"shared/loose.h\"\n");
    AddOperator("c", "#include \"a/op_host/exported.h\"\n");
    tree_.Write("a/op_host/exported.h", "int Exported();");
    tree_.Write("a/op_host/helpers.cpp", "int Exported() { return 1; }\n");
    tree_.Write("lib/include/shared/split.h",
                "#include \"deep.h\"\nnamespace n { class Split final : Base { int Do(); }; }");
    tree_.Write("lib/include/shared/deep.h", "");
    tree_.Write("lib/include/shared/loose.h", "extern const int kLoose[];");
    tree_.Write("lib/src/split.cpp", "#include \"private.h\"\nint n::Split::Do() { return 1; }");
    tree_.Write("lib/src/private.h", "");
    tree_.Write("lib/src/odd_name.cpp", "const int kLoose[] = {1};\nstatic int Exported() { return 2; }");
    tree_.Write("lib/src/unused.h", "");
  }

  void AddOperator(const std::string& name, const std::string& text) {
    tree_.Write(name + "/op_host/" + name + "_tiling.cpp", text + "IMPL_OP_OPTILING(" + name + "Op).Tiling(F);\n");
  }

  fs::path At(const std::string& name) const { return fs::canonical(tree_.Path()) / name; }

  std::string AffectedBy(const std::string& file, const std::string& earlier_text = "") const {
    ChangeReach reach({{At(file), earlier_text}});
    std::string names;
    for (const std::string name : {"a", "b", "c"}) {
      const Paths properties = name == "b" ? properties_of_b_ : Paths{};
      if (reach.Affects({InspectOperator(At(name)), {}, flags_, {BuiltinChips()[0]}, properties})) names += name;
    }
    return names;
  }

  ScratchFolder tree_;
  std::vector<std::string> flags_;
  Paths properties_of_b_;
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

TEST_F(ChangeReachTest, FollowsKernelsAndProperties) {
  tree_.Write("c/op_kernel/c.cpp", "#ifdef __CCE_AICORE__\n#include \"../b/keys.h\"\n#endif\n");
  tree_.Write("b/op_kernel/keys.h", "#include \"../../lib/keys.tcc\"\n");
  EXPECT_EQ(AffectedBy("lib/keys.tcc"), "bc");
  properties_of_b_ = {tree_.Write("rules/b.cpp", "#include \"least.h\"\n")};
  EXPECT_EQ(AffectedBy("rules/b.cpp"), "b");
  EXPECT_EQ(AffectedBy("rules/least.h"), "b");
}

TEST_F(ChangeReachTest, FollowsTheFlags) {
  tree_.Write(".vendor/gone.h", "#include \"inner.h\"\n");
  tree_.Write(".vendor/forced.h", "#include \"second.h\"\n");
  flags_ = {"-isystem", At(".vendor"), "-include", "forced.h", "-L" + At("binaries").string()};
  EXPECT_EQ(AffectedBy(".vendor/inner.h"), "a");
  EXPECT_EQ(AffectedBy(".vendor/second.h"), "abc");
  EXPECT_EQ(AffectedBy("binaries/libx.a"), "abc");
}

TEST_F(ChangeReachTest, FollowsMacrosAndDoubtsThoseThatItCannotRead) {
  AddOperator("a", "#define CHOSEN FROM_FLAG\n#include CHOSEN\n#if __has_include(<extra.h>)\n#endif\n");
  AddOperator("b", "#define TEXT(x) #x\n#include TEXT(some.h)\n");
  flags_ = {"-DFROM_FLAG=\"lib/named.h\""};
  EXPECT_EQ(AffectedBy("lib/named.h"), "ab");
  EXPECT_EQ(AffectedBy("lib/extra.h"), "ab");
  EXPECT_EQ(AffectedBy("lib/src/unused.h"), "b");
}

TEST_F(ChangeReachTest, FollowsADeclarationWithoutAHeader) {
  AddOperator("b", "namespace x { int ByHand(long n); }\n");
  tree_.Write("lib/src/far.cpp",
              "#include \"unused.h\"\nnamespace x {\nint ByHand(long n) { extern int deeper; return deeper; }\n}");
  tree_.Write("lib/src/deeper.cpp", "int deeper = 3;");
  EXPECT_EQ(AffectedBy("lib/src/unused.h"), "b");
  EXPECT_EQ(AffectedBy("lib/src/deeper.cpp"), "b");
}

TEST_F(ChangeReachTest, SeesWhatAChangeTookAway) {
  EXPECT_EQ(AffectedBy("lib/src/deleted.cpp", "int Exported() { return 0; }"), "ac");
  EXPECT_EQ(AffectedBy("lib/src/shapes.cpp", "IMPL_OP_INFERSHAPE(bOp).InferShape(F);"), "b");
  EXPECT_EQ(AffectedBy("lib/src/deleted.cpp", "int Unused() { return 0; }"), "");
}

TEST_F(ChangeReachTest, FollowsLinks) {
  tree_.Write("versions/two/limits.h", "");
  fs::create_directory_symlink("versions/two", At("current"));
  AddOperator("b", "#include \"../../current/limits.h\"\n");
  EXPECT_EQ(AffectedBy("current"), "b");
  EXPECT_EQ(AffectedBy("versions/two/limits.h"), "b");
}

TEST_F(ChangeReachTest, CountsTheProjectsSettings) {
  EXPECT_EQ(AffectedBy("tilecheck.json"), "abc");
  EXPECT_EQ(AffectedBy("cmake/options.cmake"), "abc");
  EXPECT_EQ(AffectedBy("b/op_host/CMakeLists.txt"), "b");
}

}  // namespace
}  // namespace tilecheck

#include "harness/testing/test_files.h"
#include "tools/build/host/builder.h"

namespace tilecheck {
namespace {

class ListOperatorsTest : public testing::Test {
 protected:
  void AddOperator(const std::string& folder) { scratch_.Write(folder + "/op_host/a.cpp", "IMPL_OP_OPTILING(A);"); }

  std::map<std::string, std::string> Reasons() const {
    std::map<std::string, std::string> reasons;
    for (const PassedOver& entry : ListOperators(top_).passed_over)
      reasons[entry.folder.lexically_relative(top_)] = entry.reason;
    return reasons;
  }

  ScratchFolder scratch_;
  std::filesystem::path top_ = std::filesystem::canonical(scratch_.Path());
};

TEST_F(ListOperatorsTest, SaysWhatItSawAndWhyThatIsNotTested) {
  for (const char* folder : {"good", "good/inner", ".old/deep/op", "docs/op", "out/op", "tests/op", "in_source/op"})
    AddOperator(folder);
  for (const char* file :
       {"out/CMakeCache.txt", "in_source/CMakeCache.txt", "in_source/CMakeLists.txt", "orphan/cases.json",
        "plain/op_host/plain_tiling.cpp", "flat/flat_tiling.cpp", "good/tests/tilecheck/cases.json",
        "tests/ut/op_host/test_a_tiling.cpp", "common/src/tiling_util.cpp"}) {
    scratch_.Write(file, "");
  }
  const ScratchFolder elsewhere;
  elsewhere.Write("op/op_host/a.cpp", "IMPL_OP_OPTILING(A);");
  std::filesystem::create_directory_symlink(elsewhere.Path(), top_ / "linked");
  std::filesystem::create_directory_symlink(top_ / "good", top_ / "alias");
  std::filesystem::create_directory_symlink(top_, top_ / "loop");

  const auto because = [](const char* folder, const char* reason) {
    return testing::Pair(folder, testing::HasSubstr(reason));
  };
  EXPECT_THAT(FindOperators(top_), testing::ElementsAre(top_ / "good", top_ / "in_source/op"));
  EXPECT_THAT(Reasons(),
              testing::ElementsAre(because(".old/deep/op", "hidden folder .old"), because("docs/op", "folder docs"),
                                   because("flat", "no tiling function"), because("good/inner", "inside"),
                                   because("linked/op", "symbolic link"), because("orphan", "cases.json"),
                                   because("out/op", "build folder out"), because("plain", "no tiling function"),
                                   because("tests/op", "folder tests")));
}

TEST_F(ListOperatorsTest, InspectionNamesTheChipsAndTypesThatAreLeftOut) {
  scratch_.Write(
      "op_host/defs.cpp",
      R"(struct A : OpDef { A() { AddConfig("ascend950"); AddConfig("ascend310p"); AddConfig("ascend999"); } };
      struct B : OpDef {}; OP_ADD(A); OP_ADD(B);)");
  scratch_.Write("op_host/arch35/a.cpp", "IMPL_OP_OPTILING(A);");
  const OperatorFolder op = InspectOperator(top_);
  EXPECT_THAT(op.families, testing::ElementsAre("ascend950"));
  EXPECT_THAT(op.tiled_types, testing::ElementsAre("A"));
  ASSERT_EQ(op.unserved_families.size(), 2U);
  EXPECT_EQ(op.unserved_families[0].family, "ascend310p");
  EXPECT_THAT(op.unserved_families[0].reason, testing::HasSubstr("no tiling source"));
  EXPECT_EQ(op.unserved_families[1].family, "ascend999");
}

TEST_F(ListOperatorsTest, EachOperatorOfAFolderHasItsOwnChipsAndTiling) {
  scratch_.Write("op_host/a.cpp", R"(struct A : OpDef { A() { SetTiling(F).AddConfig("ascend950"); } }; OP_ADD(A);
      struct Untiled : OpDef {}; OP_ADD(Untiled);)");
  scratch_.Write("op_host/b.cpp", R"(struct B : OpDef { B() { SetTiling(F).AddConfig("ascend310p"); } }; OP_ADD(B);)");
  EXPECT_THAT(InspectOperator(top_).tiled_types, testing::ElementsAre("A", "B"));
  EXPECT_THAT(InspectOperator(top_, "B").families, testing::ElementsAre("ascend310p"));
}

}  // namespace
}  // namespace tilecheck

// What the builder learns from a project's files: routes, chip folders, header choices and test support.
#include "harness/profiles/builtin_profiles.h"
#include "harness/testing/test_files.h"
#include "tools/build/host/adapter_draft.h"
#include "tools/build/host/call_routes.h"
#include "tools/build/host/header_search.h"
#include "tools/build/host/test_support.h"

namespace tilecheck {
namespace {

class ProjectHabits : public testing::Test {
 protected:
  ProjectHabits() {
    scratch_.Write("tilecheck.json", "{}");
    scratch_.Write("ops/a/op_host/a.cpp", "#include \"shared/limits.h\"\nOP_ADD(Aa); IMPL_OP_OPTILING(Aa); LANES");
  }

  OperatorFolder Op() const { return InspectOperator(top_ / "ops/a"); }

  CallFacts Facts() const {
    SourceLibrary library;
    return FindCallFacts(Op(), "Aa", BuiltinChips()[0], library);
  }

  HeaderPlan Headers(const std::filesystem::path& compile_commands = {}) const {
    SourceLibrary library;
    const SearchScope scope{.cache = top_ / ".cache",
                            .own = top_ / ".cache/own",
                            .root = top_,
                            .project = {Op(), "ascend910b", BuildPurpose::kProduct, compile_commands}};
    return PlanHeaders(top_ / "ops/a/op_host/a.cpp", scratch_.Write(".cache/prelude.h", ""), scope, library);
  }
  std::string ChosenHeader() const { return Headers().files.at(1).lexically_relative(top_); }

  ScratchFolder scratch_;
  std::filesystem::path top_ = std::filesystem::canonical(scratch_.Path());
};

TEST_F(ProjectHabits, EachRouteNeedsItsEvidence) {
  using enum Route;
  EXPECT_THAT(Facts().routes, testing::ElementsAre(kGraph));
  scratch_.Write("ops/a/op_host/CMakeLists.txt", "add_sources(OPTYPE a ACLNNTYPE aclnn_inner)");
  scratch_.Write("ops/a/op_api/a.cpp", "// ADD_TO_LAUNCHER_LIST_AICORE(Aa)\nADD_TO_LAUNCHER_LIST_AICORE(AaGrad);");
  EXPECT_THAT(Facts().routes, testing::ElementsAre(kAclnn));
  scratch_.Write("ops/b/op_api/b.cpp", "ADD_TO_LAUNCHER_LIST_AICORE(Aa, OP_INPUT(x));");
  EXPECT_THAT(Facts().routes, testing::ElementsAre(kHandWritten)) << "nothing calls the inner function";
  scratch_.Write("ops/a/op_api/a.cpp", "aclnnInnerAa();");
  scratch_.Write("common/all_proto.h", "REG_OP(Aa).OP_END_FACTORY_REG(Aa)");
  EXPECT_THAT(Facts().routes, testing::ElementsAre(kGraph, kHandWritten, kAclnn));
  EXPECT_THAT(Facts().evidence[0], testing::HasSubstr("all_proto.h"));
}

TEST_F(ProjectHabits, AWrappersDoublesAreFoundByTheirLastDeclaration) {
  scratch_.Write("ops/a/op_api/a.cpp", R"(void Outer(double eps, float gain);
      void Inner(float eps, const double& gain) {
        ADD_TO_LAUNCHER_LIST_AICORE(Aa, OP_INPUT(x, y), OP_ATTR(eps, gain, f(1, 2), static_cast<float>(gain), 0.5, 0.5F, 3));
      })");
  EXPECT_THAT(Facts().double_attrs, testing::ElementsAre(1, 4));
}

TEST_F(ProjectHabits, TheKernelNamesItsStructs) {
  scratch_.Write("ops/a/op_kernel/a.cpp", "#include \"../b/shared.h\"\nREGISTER_TILING_DEFAULT(ns::Small<1>);");
  EXPECT_TRUE(Facts().kernel_lacks_simt);
  scratch_.Write("ops/b/op_kernel/shared.h", "REGISTER_TILING_FOR_TILINGKEY(\"a, b\", Big); Simt::VF_CALL();");
  EXPECT_THAT(Facts().kernel_structs, testing::ElementsAre("Big", "Small"));
  EXPECT_FALSE(Facts().kernel_lacks_simt);
}

TEST_F(ProjectHabits, ChipFoldersFollowTheProjectsTable) {
  for (const char* arch : {"arch32", "arch35", "arch50"})
    scratch_.Write(std::string("ops/a/op_host/") + arch + "/t.cpp", "");
  const auto folder = [&](const char* chip) { return ArchFolder(top_ / "ops/a", *FindBuiltinProfile(chip)); };
  EXPECT_EQ(folder("910b"), "arch32");
  scratch_.Write("CMakeLists.txt", "project(p)\nset(CHIPS ascend310p ascend950)\nset(FOLDERS arch50 arch35)");
  EXPECT_EQ(folder("310p"), "arch50");
  EXPECT_EQ(folder("950"), "arch35");
}

TEST_F(ProjectHabits, OwnAndCommonHeadersBeatASiblingsCopyAndATieIsNoted) {
  scratch_.Write("ops/b/op_host/shared/limits.h", "// b");
  scratch_.Write("ops/c/op_host/shared/limits.h", "// c");
  EXPECT_THAT(Headers().notes, testing::ElementsAre(testing::HasSubstr("ops/c/op_host/shared/limits.h")));
  scratch_.Write("common/include/shared/limits.h", "");
  EXPECT_EQ(ChosenHeader(), "common/include/shared/limits.h");
  EXPECT_THAT(Headers().notes, testing::IsEmpty());
  scratch_.Write("ops/a/op_kernel/shared/limits.h", "");
  EXPECT_EQ(ChosenHeader(), "ops/a/op_kernel/shared/limits.h");
}

TEST_F(ProjectHabits, TheProjectsBuildGivesTheOrderAndTheDefinitions) {
  for (const char* folder : {"first", "second"}) scratch_.Write(std::string(folder) + "/shared/limits.h", folder);
  scratch_.Write("CMakeLists.txt",
                 "project(p)\ninclude_directories(second first)\nadd_definitions(-DLANES=2 -DUNUSED)");
  EXPECT_EQ(ChosenHeader(), "second/shared/limits.h");
  EXPECT_THAT(Headers().definitions, testing::ElementsAre("LANES=2"));
  const HeaderPlan listed = Headers(scratch_.Write("out/compile_commands.json", R"([{"directory": ".",
      "file": "../ops/a/op_host/a.cpp", "arguments": ["c++", "-I", "../first", "-DLANES=3"]}])"));
  EXPECT_EQ(listed.files.at(1), top_ / "first/shared/limits.h");
  EXPECT_THAT(listed.definitions, testing::ElementsAre("LANES=3"));
}

TEST_F(ProjectHabits, TestSupportIsFoundByItsContents) {
  scratch_.Write("tests/frame/helpers/faker.h", "class TilingContextFaker {};");
  scratch_.Write("ops/b/tests/faker.h", "class TilingContextFaker {};");
  scratch_.Write("ops/b/op_host/b.cpp", "");
  SourceLibrary library;
  EXPECT_THAT(TestSupportFolders(Op(), library), testing::ElementsAre(top_ / "tests/frame/helpers"));
}

TEST_F(ProjectHabits, SetTilingIsFoundInAFarHeader) {
  scratch_.Write("ops/a/op_host/a.cpp", "#include \"bases/derived.h\"\nOP_ADD(Aa);");
  scratch_.Write("common/include/bases/derived.h", "#include \"base.h\"");
  scratch_.Write("common/include/bases/base.h", "struct Base : OpDef { Base() { AICore().SetTiling(F); } };");
  EXPECT_THAT(Op().tiled_types, testing::ElementsAre("Aa"));
}

TEST_F(ProjectHabits, ADraftThatCannotKnowTheArgumentsDoesNotCompile) {
  scratch_.Write("ops/a/op_host/a.cpp",
                 "namespace n { struct Data { int a; }; void MakeTiling(const Info& info, Data& data) {} int "
                 "Helper(int x) { return x; } }");
  const AdapterDraft draft = DraftAdapter(Op(), top_ / "ops/a");
  EXPECT_EQ(draft.function, "n::MakeTiling");
  EXPECT_FALSE(draft.is_complete);
  EXPECT_THAT(draft.text,
              testing::AllOf(testing::HasSubstr("#error"), testing::HasSubstr("#include \"op_host/a.cpp\"")));
}

}  // namespace
}  // namespace tilecheck

// What the builder learns from a project's files: routes, chip folders, header choices and test support.
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "harness/testing/test_files.h"
#include "tools/build/host/adapter_draft.h"
#include "tools/build/host/call_routes.h"
#include "tools/build/host/header_search.h"
#include "tools/build/host/test_support.h"
#include "tools/build/host/unapplied_definitions.h"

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

TEST_F(ProjectHabits, ADraftThatCannotKnowTheArgumentsRejectsEveryCase) {
  scratch_.Write("ops/a/op_host/a.cpp",
                 "namespace n { struct Data { int a; }; void MakeTiling(const Info& info, Data& data) {} int "
                 "Helper(int x) { return x; } }");
  const AdapterDraft draft = DraftAdapter(Op(), top_ / "ops/a");
  EXPECT_EQ(draft.function, "n::MakeTiling");
  EXPECT_FALSE(draft.is_complete);
  EXPECT_THAT(draft.text,
              testing::AllOf(testing::HasSubstr(
                                 "Info info{};\n  Data data{};\n  return call.Reject(\"finish this adapter: give info"),
                             testing::HasSubstr("ADAPTER(A, op)"), testing::HasSubstr("#include \"op_host/a.cpp\"")));
  scratch_.Write("ops/a/op_host/a.cpp", "void Dump(const float* values, int count) {} int main() {}");
  EXPECT_THAT([&] { DraftAdapter(Op(), top_); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("nothing to adapt")));
}

TEST_F(ProjectHabits, AKernelGetsTheOptionsThatNameItsOperatorAndChip) {
  scratch_.Write("ops/a/op_kernel/CMakeLists.txt", R"cmake(
      add_ops_compile_options(ALL OPTIONS -DEVERY -DGONE --cce-auto-sync=off)
      add_ops_compile_options(OP_NAME Aa COMPUTE_UNIT Ascend910B1 OPTIONS -DMINE=2 -UGONE)
      npu_op_kernel_options(kernels Bb OPTIONS -DOTHER_OPERATOR)
      add_kernel_sources(COMPUTE_UNITS ascend950 AUTO_SYNC false OPTIONS "-DOTHER_CHIP"))cmake");
  EXPECT_THAT(ProjectFlags(Op(), "ascend910b", BuildPurpose::kProduct, {}).ForKernel("Aa"),
              testing::ElementsAre("-DEVERY", "-DMINE=2"));
}

TEST_F(ProjectHabits, ACommandThatIsPassedOverIsNamedIfTheCodeUsesItsMacro) {
  const auto complaint = [&](const std::string& command, const std::vector<std::string>& flags = {}) {
    scratch_.Write("ops/a/CMakeLists.txt", "add_library(t op_host/a.cpp)\n" + command);
    SourceLibrary library;
    const HeaderPlan headers = Headers();
    return WhyDefinitionsAreUnknown({Op(), "ascend910b", BuildPurpose::kProduct, {}},
                                    {headers.files, flags, headers.absent}, library);
  };
  scratch_.Write("ops/a/limits.h.in", "#cmakedefine LANES @LANES@\n");
  for (const char* command : {"vendor_flags(t \"-O2 -DLANES=4\")", "while(ON) add_definitions(-DLANES) endwhile()",
                              "target_compile_definitions(t PRIVATE $<$<TARGET_EXISTS:u>:LANES>)",
                              "configure_file(limits.h.in shared/limits.h)"}) {
    EXPECT_THAT(complaint(command),
                testing::AllOf(testing::HasSubstr("CMakeLists.txt:2:"), testing::HasSubstr("define LANES")));
    EXPECT_EQ(complaint(command, {"-ULANES"}), "");
  }
  EXPECT_EQ(complaint("vendor_flags(t -DUNUSED)\nmessage(\"pass -DLANES\")"), "");
}

TEST_F(ProjectHabits, OneOperatorOfAFolderLeavesOutWhatIsPlainlyAnothers) {
  scratch_.Write("ops/a/op_host/a.cpp", "IMPL_OP_OPTILING(Aa); auto* base = Find(\"Base\");");
  scratch_.Write("ops/a/op_host/base.cpp", "IMPL_OP_OPTILING(Base);");
  scratch_.Write("ops/a/op_host/aa_grad.cpp", "IMPL_OP_OPTILING(AaGrad);");
  for (const std::string name : {"aa_grad", "aa", "common"})
    scratch_.Write("ops/a/op_host/" + name + "_tiling.cpp", "");
  SourceLibrary library;
  std::vector<std::string> left_out;
  for (const Source& source : SourcesOnlyForOthers(AllOwnSources(top_ / "ops/a", library), "Aa", library)) {
    left_out.push_back(source.path.filename());
  }
  EXPECT_THAT(left_out, testing::ElementsAre("aa_grad.cpp", "aa_grad_tiling.cpp"));
}

TEST_F(ProjectHabits, OlderPathsAndTheHostsHcclLeadToOurHeaders) {
  scratch_.Write(".cache/own/include/platform/platform_info.h", "#include \"reached_platform.h\"");
  scratch_.Write(".cache/own/fallback/runtime/rt.h", "#include \"reached_runtime.h\"");
  scratch_.Write(".cache/own/fallback/hccl/hccl.h", "#include \"reached_hccl.h\"");
  scratch_.Write(".sdk/include/adv_api/hccl/hccl.h", "__aicore__ void OnDevice();");
  const auto source = scratch_.Write("ops/a/op_host/a.cpp", R"(#include "experiment/platform/platform/platform_info.h"
      #include "experiment/runtime/runtime/rt.h"
      #include "hccl/hccl.h")");
  SourceLibrary library;
  const SearchScope scope{.cache = top_ / ".cache", .own = top_ / ".cache/own", .root = top_, .with = {top_ / ".sdk"}};
  EXPECT_THAT(NamesOf(PlanHeaders(source, scratch_.Write(".cache/prelude.h", ""), scope, library).absent),
              testing::IsSupersetOf({"reached_platform.h", "reached_runtime.h", "reached_hccl.h"}));
}

TEST_F(ProjectHabits, ADirectOperatorIsABindingThatLeadsToALaunchOfTheFoldersKernel) {
  for (const std::string name : {"up", "down"}) {
    scratch_.Write(name + "/op_kernel/k.cpp", "__global__ void " + name + "_kernel() {}");
    scratch_.Write(name + "/op_host/h.cpp",
                   "static void launch() { RUN(" + name + "_kernel, 8); } void " + name + "_rows() { launch(); }");
  }
  scratch_.Write("binding.cpp", R"(void other() { RUN(aclnnOther); } PYBIND11_MODULE(n, m) {
      m.def("up_rows", &up_rows); m.def("down_rows", &down_rows); m.def("other", &other); })");
  EXPECT_THAT(InspectOperator(top_ / "up").op_types, testing::ElementsAre("UpRows"));
  EXPECT_THAT(FindOperators(top_), testing::ElementsAre(top_ / "down", top_ / "ops/a", top_ / "up"));
}

TEST_F(ProjectHabits, EachProgramOfAFolderIsAnOperator) {
  for (const std::string name : {"sum", "sum_v2"})
    scratch_.Write("sums/" + name + ".asc", "__global__ void k() {} int main() { k<<<1, nullptr, nullptr>>>(); }");
  EXPECT_THAT(InspectOperator(top_ / "sums").op_types, testing::ElementsAre("Sum", "SumV2"));
}

TEST_F(ProjectHabits, WithoutABindingTheOutermostFunctionOfTensorsIsTheOperator) {
  scratch_.Write("side/op_kernel/k.cpp", "__global__ void side_kernel() {}");
  scratch_.Write("side/op_host/h.cpp", "void start(int cores) { RUN(side_kernel, cores); }");
  EXPECT_EQ(DraftAdapter({.path = top_ / "side"}, top_ / "side").function, "start");
  scratch_.Write("side/op_host/rows.cpp",
                 "static void inner(at::Tensor x) { start(8); } void side_rows(const at::Tensor& x) { inner(x); }");
  EXPECT_THAT(InspectOperator(top_ / "side").op_types, testing::ElementsAre("SideRows"));
}

}  // namespace
}  // namespace tilecheck

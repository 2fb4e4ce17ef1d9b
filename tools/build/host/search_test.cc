// What the builder decides from text alone. tests/builder_test.cc has the builds.
#include "harness/profiles/builtin_profiles.h"
#include "harness/testing/test_files.h"
#include "tools/build/host/cmake_lists.h"
#include "tools/build/host/foreign_sources.h"
#include "tools/build/host/kernel_tiling_header.h"
#include "tools/build/host/symbol_search.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::UnorderedElementsAre;

PlatformProfile Chip(const std::string& name) { return FindBuiltinProfile(name).value(); }

std::vector<std::string> Names(const std::vector<Source>& sources) {
  std::vector<std::string> names;
  names.reserve(sources.size());
  for (const Source& source : sources) names.push_back(source.path.filename());
  return names;
}

TEST(SourceFile, FindsTheIncludesThatTheHostSees) {
  const SourceFile file("x.cpp",
                        "\xEF\xBB\xBF#include \"a.h\"\r\n  #  include <b/c.h> // why\r\n"
                        "// #include \"comment.h\"\n/*\n#include \"block.h\"\n*/\nauto* s = \"/*\"; int n = 1'000;\n"
                        "#ifdef __CCE_AICORE__\n#include \"device.h\"\n#else\n#include \"host.h\"\n#endif\n"
                        "#if defined(__NPU_ARCH__) || defined(OTHER)\n#include \"maybe.h\"\n#endif\n");
  EXPECT_THAT(file.Includes(), ElementsAre(Include{"a.h", true}, Include{"b/c.h", false}, Include{"host.h", true},
                                           Include{"maybe.h", true}));
}

TEST(SourceFile, FindsRegistrationsOutsideCommentsAndMacros) {
  const SourceFile file("x.cpp",
                        "#define REGISTER(T) \\\n  IMPL_OP_OPTILING(T)\n// OP_ADD(Old);\n"
                        "IMPL_OP(A).InferShape(F);\nIMPL_OP( B )\n.Tiling(G);\nREGISTER_TILING_TEMPLATE(\"C\", K, 1);");
  EXPECT_EQ(file.Registrations().size(), 3U);
  EXPECT_TRUE(file.Has(Registers::kInference, "A"));
  EXPECT_TRUE(file.Has(Registers::kTiling, "B"));
  EXPECT_TRUE(file.Has(Registers::kTilingTemplate, "C"));
}

TEST(SourceFile, TellsDefinitionsFromUses) {
  const SourceFile file("x.cpp",
                        "int Declared(int);\nconst int kTable[] = {1};\nK::K() : n_(Called(1)) {}\n"
                        "int K::Get(int (*f)()) const\n{ if (Tested(2)) { return kUsed; } }\n");
  for (const char* name : {"kTable", "Get", "K"}) EXPECT_TRUE(file.Defines("", name)) << name;
  for (const char* name : {"Declared", "Called", "Tested", "kUsed"}) EXPECT_FALSE(file.Defines("", name)) << name;
  EXPECT_TRUE(file.Defines("K", "Get"));
  EXPECT_FALSE(file.Defines("Other", "Get"));
}

TEST(Symbols, AreReducedToTheirQualifiedName) {
  EXPECT_THAT(QualifiedName("_ZN2ns1K3GetB5cxx11Ei"), ElementsAre("ns", "K", "Get"));
  EXPECT_THAT(QualifiedName("_ZN2ns4PickIlEET_S1_"), ElementsAre("ns", "Pick"));
  EXPECT_THAT(QualifiedName("_ZTVN2ns1KE"), ElementsAre("ns", "K", ""));
  EXPECT_THAT(QualifiedName("plain_c"), ElementsAre("plain_c"));
}

TEST(CMakeFacts, PairChipsWithFolders) {
  const CMakeFacts facts = ParseCMakeFacts(
      "set(UNITS \"ascend310p\" ascend950) # (two\r\nset(DIRS \"arch22\" \"arch35\")\n"
      "add_sources(OPTYPE x COMPUTE_UNIT ${UNITS} TILING_DIR ${DIRS}\n DEPENDENCIES a b DISABLE_IN_OPP TRUE)");
  EXPECT_THAT(facts.tiling_folders, ElementsAre(Pair("ascend310p", "arch22"), Pair("ascend950", "arch35")));
  EXPECT_THAT(facts.dependencies, ElementsAre("a", "b"));
}

TEST(KernelTiling, HasAPlainStructForEachClass) {
  const SourceFile header("a_tilingdata.h",
                          "BEGIN_TILING_DATA_DEF(Cube)\nTILING_DATA_FIELD_DEF(int32_t, m); // rows\n"
                          "TILING_DATA_FIELD_DEF_ARR(uint8_t, 4, pad);\nEND_TILING_DATA_DEF;\n");
  EXPECT_THAT(KernelTilingHeader({&header}), HasSubstr("struct Cube {\n  int32_t m{};\n  uint8_t pad[4]{};\n};"));
}

class Layout : public testing::Test {
 protected:
  Layout() {
    scratch_.Write("common/inc/shared.h", "");
    scratch_.Write("math/pad/CMakeLists.txt", "add(COMPUTE_UNIT ascend310p TILING_DIR arch22 DEPENDENCIES hub)");
    scratch_.Write("math/pad/op_host/pad_def.cpp",
                   R"(AddConfig("ascend950"); AddConfig("ascend310p"); AddConfig("ascend910"); OP_ADD(Pad);)");
    scratch_.Write("math/pad/op_host/arch22/old_tiling.cpp", "IMPL_OP_OPTILING(Pad);");
    scratch_.Write("math/pad/op_host/arch35/new.cpp", "IMPL_OP_OPTILING(Pad); Delegate(\"Hub\");");
    scratch_.Write("math/pad/op_host/op_api/api_tiling.cpp", "");
    scratch_.Write("math/hub/op_host/infer.cpp", "IMPL_OP_INFERSHAPE(Pad); IMPL_OP_INFERSHAPE(Guest);");
    scratch_.Write("math/hub/op_host/guest_tiling.cpp", "IMPL_OP_OPTILING(Guest);");
    scratch_.Write("math/hub/op_host/fast.cpp", "REGISTER_TILING_TEMPLATE(\"Hub\", Fast, 1);");
    scratch_.Write("math/guest/op_host/guest_def.cpp", "OP_ADD(Guest);");
    scratch_.Write("math/untiled/op_host/untiled_def.cpp", "OP_ADD(Untiled);");
    scratch_.Write("trial/pad2/op_host/twin.cpp", "OP_ADD(Pad); REGISTER_TILING_TEMPLATE(Pad, Twin, 1);");
  }

  fs::path At(const std::string& name) const { return fs::canonical(scratch_.Path()) / name; }

  ScratchFolder scratch_;
  SourceLibrary library_;
};

TEST_F(Layout, TakesTheSourcesOfOneChip) {
  const OperatorFolder op = InspectOperator(At("math/pad"));
  EXPECT_EQ(op.root / "", At(""));
  EXPECT_THAT(op.op_types, ElementsAre("Pad"));
  EXPECT_THAT(op.families, ElementsAre("ascend950", "ascend310p"));
  EXPECT_THAT(Names(OwnSources(op.path, Chip("310p"), library_)), ElementsAre("pad_def.cpp", "old_tiling.cpp"));
  EXPECT_THAT(Names(OwnSources(op.path, Chip("950"), library_)), ElementsAre("pad_def.cpp", "new.cpp"));
  PlatformProfile nameless;
  UseSourcesOf(Chip("950"), nameless);
  EXPECT_EQ(ArchFolder(op.path, nameless), "arch35");
}

TEST_F(Layout, FindsRegistrationsInOtherFoldersButNotInTwins) {
  const auto foreign = [&](const std::string& folder, const std::string& chip) {
    const OperatorFolder op = InspectOperator(At(folder));
    return Names(ForeignSources(op, Chip(chip), OwnSources(op.path, Chip(chip), library_), library_));
  };
  EXPECT_THAT(foreign("math/pad", "950"), UnorderedElementsAre("infer.cpp", "fast.cpp"));
  EXPECT_THAT(foreign("math/pad", "310p"), ElementsAre("infer.cpp"));
  EXPECT_THAT(foreign("math/guest", "950"), UnorderedElementsAre("infer.cpp", "guest_tiling.cpp"));
  EXPECT_THAT(foreign("math/untiled", "950"), IsEmpty());
}

TEST_F(Layout, ListsTheOperatorsThatHaveTiling) {
  EXPECT_THAT(FindOperators(At("math")), ElementsAre(At("math/guest"), At("math/hub"), At("math/pad")));
  EXPECT_THAT(InputErrorOf([&] { InspectOperator(At("math")); }), HasSubstr("not an operator's folder"));
  EXPECT_THAT(InputErrorOf([&] { FindOperators(At("nowhere")); }), HasSubstr("no such folder"));
}

TEST(StandAlone, HasAFolderForEachOperatorOrOneFlatFolder) {
  const ScratchFolder scratch;
  const fs::path root = fs::canonical(scratch.Path());
  scratch.Write("project/op_host/a/a_host.cpp", "SetTiling(F); OP_ADD(A);");
  scratch.Write("project/op_host/b/b_host.cpp", "SetTiling(F); OP_ADD(B);");
  scratch.Write("flat/host.cpp", "SetTiling(F); OP_ADD(C);");
  scratch.Write("flat/kernel_with_tiling.cpp", "__global__ void Kernel() {}");
  EXPECT_THAT(FindOperators(root), ElementsAre(root / "flat", root / "project/op_host/a", root / "project/op_host/b"));
  EXPECT_EQ(InspectOperator(root / "project/op_host/a").root, root / "project");
  SourceLibrary library;
  EXPECT_THAT(Names(OwnSources(root / "flat", Chip("910b"), library)), ElementsAre("host.cpp"));
}

TEST(StandAlone, MayTakeItsTilingFromABaseClass) {
  const ScratchFolder scratch;
  scratch.Write("op_host/base.h", "struct Base : OpDef { Base() { AICore().SetTiling(F); } };");
  scratch.Write("op_host/ops.cpp", "#include \"base.h\"\nOP_ADD(A);");
  SourceLibrary library;
  EXPECT_EQ(OwnSources(scratch.Path(), Chip("910b"), library).at(0).role, Role::kTiling);
}

TEST(Headers, AreFoundNearestFirstAndOursBeatTheSdks) {
  const ScratchFolder scratch;
  const fs::path top = fs::canonical(scratch.Path());
  const fs::path prelude = scratch.Write("cache/own/include/prelude.h", "");
  scratch.Write("cache/own/include/platform/chip.h", "");
  const fs::path source = scratch.Write("repo/math/a/op_host/a.cpp",
                                        "#include \"data.h\"\n#include \"tiling/api.h\"\n#include \"../gone/x.h\"\n");
  scratch.Write("repo/math/a/op_kernel/data.h", "");
  scratch.Write("repo/math/b/op_kernel/data.h", "");
  scratch.Write("sdk/include/adv/api.h", "#include \"utils/platform/chip.h\"\n#include \"../utils/platform/chip.h\"\n");
  scratch.Write("sdk/include/utils/platform/chip.h", "#ifndef CHIP_H\n#define CHIP_H\n#endif\n");
  scratch.Write("sdk/tests/tiling/api.h", "");
  SourceLibrary library;
  const SearchScope scope{
      .cache = top / "cache", .own = top / "cache/own", .root = top / "repo", .with = {top / "sdk"}};
  const HeaderPlan plan = PlanHeaders(source, prelude, scope, library);
  EXPECT_THAT(plan.files, ElementsAre(source, top / "repo/math/a/op_kernel/data.h", top / "sdk/include/adv/api.h"));
  EXPECT_THAT(plan.flags, testing::Contains("-DCHIP_H"));
  ASSERT_EQ(plan.absent.size(), 1U);
  EXPECT_EQ(plan.absent[0].name, "../gone/x.h");
  EXPECT_TRUE(fs::exists(fs::path(plan.flags.back()) / "../gone/x.h"));
}

}  // namespace
}  // namespace tilecheck

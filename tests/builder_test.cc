// The build cache and build errors, on a small operator that each test edits.
#include <fstream>
#include <future>

#include "tests/cli.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;
using testing::Not;

class Build : public testing::Test {
 protected:
  Build() {
    Write("op_host/host.cpp", R"(
      #include "register/op_impl_registry.h"
      #include "key.h"
      #define LATE "late.h"
      #include LATE
      int Offset();
      int NeverDefined();
      int NeverCalled() { return NeverDefined(); }
      static ge::graphStatus Tiling(gert::TilingContext* context) {
        context->SetTilingKey(KEY + kLate + Offset());
        context->SetBlockDim(1);
        context->GetWorkspaceSizes(1)[0] = 0;
        return ge::GRAPH_SUCCESS;
      }
      IMPL_OP_OPTILING(Tiny).Tiling(Tiling);)");
    Write("op_kernel/key.h", "#define KEY 1\n");
    Write("op_host/late.h", "constexpr int kLate = 0;\n");
    Write("op_host/offset.cpp", "int Offset() { return 0; }\n");
    Write("cases.json", R"({"version": 1, "cases": [{"name": "one", "inputs": [{"shape": [1], "dtype": "int8"}],
                            "outputs": [{"shape": [1], "dtype": "int8"}]}]})");
  }

  void Write(const std::string& name, const std::string& text) const { scratch_.Write(kFolder / name, text); }
  CliResult Run() const { return Tilecheck({"run", scratch_.Path() / kFolder, "--json"}); }
  int Key() const { return Run().AsJson()["results"][0]["tiling_key"]; }

  const std::filesystem::path kFolder = "my op's $folder, #1";
  ScratchFolder scratch_;
};

TEST_F(Build, IsNeverStale) {
  auto alongside = std::async(std::launch::async, [&] { return Key(); });
  EXPECT_EQ(Key(), 1);
  EXPECT_EQ(alongside.get(), 1);
  EXPECT_THAT(Run().err, Not(HasSubstr("compiling")));

  Write("op_kernel/key.h", "#define KEY 2\n");
  const CliResult edited = Run();
  EXPECT_EQ(edited.AsJson()["results"][0]["tiling_key"], 2);
  EXPECT_THAT(edited.err, Not(HasSubstr("offset.cpp")));
  Write("op_host/key.h", "#ifndef KEY\n#define KEY 3\n#endif\n");
  EXPECT_EQ(Key(), 3) << "a new header that hides another";
  Write("op_host/late.h", "constexpr int kLate = 10;\n");
  EXPECT_EQ(Key(), 13) << "a header named by a macro";
  Write("tilecheck.json", R"({"version": 1, "flags": ["-DKEY=4"]})");
  EXPECT_EQ(Key(), 14) << "a flag";
  Write("op_host/more_tiling.cpp", "int Offset() { return 100; }\n");
  EXPECT_EQ(Key(), 114) << "a new source";
}

TEST_F(Build, IsNeverStaleWhereNoWalkOfTheRepositoryLooks) {
  scratch_.Write("tilecheck.json", "{}");
  std::filesystem::create_directory(scratch_.Path() / ".hidden");
  std::filesystem::rename(scratch_.Path() / kFolder, scratch_.Path() / ".hidden/op");
  std::filesystem::create_directory_symlink(".hidden/op", scratch_.Path() / kFolder);
  scratch_.Write("docs/one/value.txt", "10");
  scratch_.Write("docs/two/value.txt", "20");
  std::filesystem::create_directory_symlink("docs/one", scratch_.Path() / "chosen");
  Write("op_host/offset.cpp", R"(
      #define VALUE "chosen/value.txt"
      #if __has_include("extra.txt")
      int Offset() { return 500; }
      #else
      int Offset() { return
      #include VALUE
      ; }
      #endif)");
  EXPECT_EQ(Key(), 11);
  std::filesystem::remove(scratch_.Path() / "chosen");
  std::filesystem::create_directory_symlink("docs/two", scratch_.Path() / "chosen");
  EXPECT_EQ(Key(), 21) << "a link that leads elsewhere";
  Write("op_host/chosen/value.txt", "30");
  EXPECT_EQ(Key(), 31) << "a new file that hides one that a macro names";
  Write("op_host/extra.txt", "");
  EXPECT_EQ(Key(), 501) << "a new file that is only asked about";
  std::filesystem::remove(scratch_.Path() / kFolder / "op_host/offset.cpp");
  EXPECT_EQ(Run().status, 3) << "a deleted source";
}

TEST_F(Build, RepairsEveryFileOfADamagedCache) {
  const ScratchFolder cache;
  const auto run = [&] {
    return Tilecheck({"run", scratch_.Path() / kFolder, "--json"}, {}, {"TILECHECK_CACHE=" + cache.Path().string()});
  };
  const auto damage = [&](const std::vector<std::string>& names) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(cache.Path())) {
      if (!entry.is_regular_file() || std::ranges::count(names, entry.path().filename().string()) == 0) continue;
      // The size stays, as after a crash of the machine.
      std::ofstream(entry.path(), std::ios::in) << std::string(entry.file_size() / 2, '\0');
    }
  };
  ASSERT_EQ(run().status, 0);
  for (const std::vector<std::string>& names : std::vector<std::vector<std::string>>{
           {"worker"}, {"manifest"}, {"unit.o", "prelude.h.gch"}, {"worker", "record", "tiling_context.h"}}) {
    damage(names);
    const CliResult result = run();
    ASSERT_EQ(result.status, 0) << names[0] << result.err;
    EXPECT_EQ(result.AsJson()["results"][0]["tiling_key"], 1);
  }
}

TEST_F(Build, FollowsAnotherCompilerAndItsUpgrade) {
  Write("op_host/offset.cpp", "#ifndef RELEASE\n#define RELEASE 0\n#endif\nint Offset() { return RELEASE; }\n");
  EXPECT_EQ(Key(), 1);
  const ScratchFolder tools;
  const std::string path = std::getenv("PATH");
  for (const int release : {10, 20}) {
    const auto compiler =
        tools.Write("clang++-19", "#!/bin/sh\nPATH=" + ShellQuote(path) +
                                      " exec clang++-19 -DRELEASE=" + std::to_string(release) + " \"$@\"\n");
    std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
    const CliResult run =
        Tilecheck({"run", scratch_.Path() / kFolder, "--json"}, {}, {"PATH=" + tools.Path().string() + ":" + path});
    EXPECT_EQ(run.AsJson()["results"][0]["tiling_key"], 1 + release);
  }
}

TEST_F(Build, FollowsTheHeadersThatTheEnvironmentNames) {
  Write("op_host/offset.cpp", "#include <vendor_offset.h>\nint Offset() { return kOffset; }\n");
  for (const int offset : {10, 20}) {
    const auto header = scratch_.Write(std::to_string(offset) + "/vendor_offset.h",
                                       "const int kOffset = " + std::to_string(offset) + ";\n");
    const CliResult run =
        Tilecheck({"run", scratch_.Path() / kFolder, "--json"}, {}, {"CPATH=" + header.parent_path().string()});
    EXPECT_EQ(run.AsJson()["results"][0]["tiling_key"], 1 + offset);
  }
}

TEST_F(Build, LeavesOutAnOldCopyOfInferShapeAndSaysSo) {
  const std::string source = R"(
      #include "register/op_impl_registry.h"
      ge::graphStatus Infer(gert::InferShapeContext*) { return ge::GRAPH_SUCCESS; }
      IMPL_OP_INFERSHAPE(Tiny).InferShape(Infer);)";
  Write("op_host/tiny_infershape.cpp", source);
  Write("op_host/tiny_proto.cpp", source);
  const CliResult run = Run();
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.err, HasSubstr("built without tiny_proto.cpp (duplicate symbol): tiny_infershape.cpp also defines"));

  Write("op_host/more_infershape.cpp", source);
  EXPECT_EQ(Run().status, 3) << "nothing tells which of two such files is meant";
}

TEST_F(Build, NamesWhatIsMissing) {
  Write("op_host/tiny_infershape.cpp", "#include \"vendor/absent.h\"\nvendor::Thing thing;\n");
  const CliResult without_inference = Run();
  EXPECT_EQ(without_inference.status, 0);
  EXPECT_THAT(without_inference.err, HasSubstr("built without tiny_infershape.cpp (missing header vendor/absent.h)"));

  Write("op_host/offset.cpp", "namespace vendor { int Size(long); }\nint Offset() { return vendor::Size(1); }\n");
  const CliResult symbol = Run();
  EXPECT_EQ(symbol.status, 3);
  EXPECT_THAT(symbol.err, HasSubstr("no source defines\n  vendor::Size(long)"));

  Write("op_host/offset.cpp", "int Offset() { return 1 +; }\n");
  EXPECT_THAT(Run().err, HasSubstr("offset.cpp:1:"));

  const auto look_up = [&](const std::string& function) {
    Write("op_host/offset.cpp", R"(#include <dlfcn.h>
        namespace Ops::NN { struct LegacyCommonMgr { static const LegacyCommonMgr& GetInstance(); void* handle; }; }
        int Offset() {
          void* found = dlsym(Ops::NN::LegacyCommonMgr::GetInstance().handle, ")" +
                                    function + R"(");
          return reinterpret_cast<bool (*)(void*)>(found)(nullptr) ? 0 : 1;
        })");
    return Run();
  };
  EXPECT_EQ(look_up("LegacyTilingPrepareForOpCache").status, 0);
  const CliResult closed = look_up("LegacyGenTbeMatmulTiling");
  EXPECT_EQ(closed.status, 3);
  EXPECT_THAT(closed.All(), HasSubstr("LegacyGenTbeMatmulTiling of the closed libophost_comm_legacy.so"));
}

}  // namespace
}  // namespace tilecheck

#include "harness/checks/kernel_text/kernel_scan.h"

#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Optional;

class KernelScan : public testing::Test {
 protected:
  KernelFacts Scan(const std::string& entry, const char* arch = "2201", const std::string& kernel_file = "") {
    folder_.Write("math/my_op/op_kernel/my_op.cpp", entry);
    return ScanKernel(folder_.Path() / "math/my_op", {.type = "MyOp", .kernel_file = kernel_file},
                      {.sections = {{"version", {{"NpuArch", arch}}}}});
  }

  ScratchFolder folder_;
};

TEST_F(KernelScan, ExpandsMacrosAndConstants) {
  folder_.Write("math/my_op/op_kernel/keys.h",
                "\xEF\xBB\xBF#define BASE 1'000UL\r\nconstexpr uint64_t kTail = (BASE + 2) * 10;\r\n");
  folder_.Write("index/other/op_kernel/shared.h", "#define KEY_7 0x7\nvoid Wait() { SyncAll(); }");
  const KernelFacts facts = Scan(R"(#include "kernel_operator.h"
#include "keys.h"
#include "../other/shared.h"
#define CASE(n, ...) \
  else if (TILING_KEY_IS(KEY_##n)) { Run<__VA_ARGS__>(); }
void my_op() {  // TILING_KEY_IS(5)
  Print("TILING_KEY_IS(6) "); /* SyncAll();
  TILING_KEY_IS(8) */
  if (TILING_KEY_IS(BASE) || TILING_KEY_IS(keys::kTail)) { Run(); } CASE(7, int, float) else { return; }
#if TILING_KEY_VAR == 3 && ORIG_DTYPE_X == DT_FLOAT
  Run();
#endif
})");
  EXPECT_THAT(facts.keys, Optional(ElementsAre(3, 7, 1000, 10020))) << facts.why_unknown;
  EXPECT_THAT(facts.keys_location, EndsWith("my_op.cpp:9"));
  EXPECT_EQ(facts.sync_all_location, "");
}

TEST_F(KernelScan, FollowsTheChip) {
  const std::string entry = R"(#if defined(__CCE_AICORE__) && __CCE_AICORE__ == 200
  if (TILING_KEY_IS(1)) Run();
#elif __NPU_ARCH__ == 2201
  if (TILING_KEY_IS(2)) AscendC::SyncAll<true>();
#else
  Run();
#endif)";
  EXPECT_THAT(Scan(entry, "2002").keys, Optional(ElementsAre(1)));
  EXPECT_EQ(Scan(entry, "2002").sync_all_location, "");
  EXPECT_THAT(Scan(entry).keys, Optional(ElementsAre(2)));
  EXPECT_THAT(Scan(entry).sync_all_location, EndsWith("my_op.cpp:4"));
  EXPECT_EQ(Scan(entry, "3510").why_unknown, "the kernel tests no key");
  folder_.Write("math/my_op/op_kernel/my_op_apt.cpp", "TILING_KEY_IS(9);");
  EXPECT_THAT(Scan(entry, "3510", "my_op_apt").keys, Optional(ElementsAre(9)));
}

TEST_F(KernelScan, TellsWhichKeysReachABarrier) {
  const std::string classes = R"(namespace ops {
template <class T, int N = (1 > 0)> class Base { void Process(); };
template <class T, int N> __aicore__ inline void Base<T, N>::Process() { SyncAll(); }
template <class T> struct Mean : Base<Pair<T, T>> {};
template <class T> class Plain { void Process() {} };
using FloatMean = Mean<float>;
__aicore__ inline void Drain() { Base<int>().Process(); }
}
extern "C" __global__ void my_op() {
)";
  const std::string branches = R"(
  if (TILING_KEY_IS(1)) { Plain<float> op; op.Process(); }
  else if (TILING_KEY_IS(2) || TILING_KEY_IS(3)) { if (TILING_KEY_IS(3)) FloatMean().Process(); }
#if TILING_KEY_VAR == 4
  ops::Drain();
#elif TILING_KEY_VAR == 5
  Plain<half>().Process();
#endif
})";
  EXPECT_THAT(Scan(classes + branches).keys_without_sync_all, ElementsAre(1, 2, 5));
  EXPECT_THAT(Scan(classes + "Drain();" + branches).keys_without_sync_all, ElementsAre());
}

TEST_F(KernelScan, GivesUpRatherThanGuess) {
  const std::pair<std::string, std::string> kKernels[] = {
      {"if (TILING_KEY_IS(1)) { A(); } else { B(); }", "whatever the key"},
      {"#if TILING_KEY_VAR == 1\nA();\n#else\nB();\n#endif", "whatever the key"},
      {"#ifdef FAST\nif (TILING_KEY_IS(1)) A();\n#else\nB();\n#endif", "whatever the key"},
      {"if (TILING_KEY_VAR >= 100) A();", "other than equality"},
      {"if (!TILING_KEY_IS(1)) A();", "other than equality"},
      {"if (TILING_KEY_IS(1)) A(); if (TILING_KEY_IS(kElsewhere)) B();", "not a constant"},
      {"#ifdef FAST\n#define KEY 1\n#else\n#define KEY 2\n#endif\nTILING_KEY_IS(KEY);", "not a constant"},
      {"#include \"../absent/keys.h\"\nTILING_KEY_IS(1);", "../absent/keys.h"},
      {"ASCENDC_TPL_ARGS_DECL(MyOp); TILING_KEY_IS(1);", "template keys"},
      {"#define LOOP(x) LOOP(x\n#if\n#endif\n#endif\nLOOP( TILING_KEY_IS( /*", "my_op.cpp:5"}};
  for (const auto& [entry, why] : kKernels) {
    const KernelFacts facts = Scan(entry);
    EXPECT_EQ(facts.keys, std::nullopt) << entry;
    EXPECT_THAT(facts.why_unknown, HasSubstr(why)) << entry;
  }
  EXPECT_THAT(ScanKernel(folder_.Path(), {.type = "MyOp"}, {}).why_unknown, HasSubstr("no file"));
}

}  // namespace
}  // namespace tilecheck

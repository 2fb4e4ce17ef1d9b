// Operators that launch their kernels themselves: from PyTorch, from a program's main, and from an adapter.
#include "tests/cli.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

fs::path DirectExample(const std::string& name) { return SourcePath("docs/examples/direct") / name; }

std::vector<std::string> KindsIn(const Json& result) {
  std::vector<std::string> kinds;
  for (const Json& finding : result["findings"]) kinds.push_back(finding["kind"]);
  return kinds;
}

TEST(DirectLaunch, AFunctionOfPyTorchRunsUnmodifiedWithItsKernel) {
  const ScratchFolder scratch;
  const auto cases = scratch.Write("cases.json", R"({"version": 1, "cases": [
      {"name": "whole", "inputs": {"x": {"shape": [100, 64], "dtype": "float32"}}},
      {"name": "refused", "inputs": {"x": {"shape": [100], "dtype": "float32"}}},
      {"name": "gap", "inputs": {"x": {"shape": [100, 64], "dtype": "float32"}}, "attrs": {"spare_rows": 1}}]})");
  const CliResult run = Tilecheck({"run", DirectExample("row_scale"), "--cases", cases, "--json"});
  ASSERT_EQ(run.status, 1) << run.err;
  const Json results = run.AsJson()["results"];
  EXPECT_EQ(results[0]["block_dim"], 48);
  EXPECT_EQ(results[0]["fields"], (Json{{"tiling.rows", 100}, {"tiling.width", 64}, {"factor", 2.0}}));
  EXPECT_EQ(results[0]["kernel"]["status"], "ran");
  EXPECT_THAT(KindsIn(results[0]), testing::IsEmpty());
  EXPECT_THAT(results[1].dump(), HasSubstr("x must be a matrix of floats, and is [100]"));
  EXPECT_THAT(KindsIn(results[2]), testing::ElementsAre("kernel-unwritten"));
}

TEST(DirectLaunch, AProgramRunsWithItsOwnSizes) {
  const CliResult right = Tilecheck({"run", DirectExample("program"), "--json"});
  ASSERT_EQ(right.status, 0) << right.err << right.out;
  EXPECT_EQ(right.AsJson()["results"][0]["fields"], (Json{{"split.per_block", 512}}));
  EXPECT_EQ(right.AsJson()["results"][0]["kernel"]["status"], "ran");
  const CliResult wrong = Tilecheck({"run", DirectExample("program"), "-D", "BLOCKS=5"});
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.out, AllOf(HasSubstr("kernel-bounds"), HasSubstr("copy.asc:")));

  const CliResult init = Tilecheck({"init", DirectExample("program")});
  EXPECT_EQ(init.status, 2);
  EXPECT_THAT(init.err, HasSubstr("nothing to adapt"));
}

TEST(DirectLaunch, InitDraftsAnAdapterThatLaunchesTheKernel) {
  const ScratchFolder scratch;
  scratch.Write("twice/twice.cpp", R"(#include "kernel_operator.h"
      __global__ __aicore__ void twice(GM_ADDR x, GM_ADDR y, uint32_t count) {
        for (uint32_t i = 0; i < count; ++i) ((__gm__ half*)y)[i] = ((__gm__ half*)x)[i];
      }
      void LaunchTwice(void* stream, const uint8_t* x, uint8_t* y, uint32_t count) {
        twice<<<1, nullptr, stream>>>((uint8_t*)x, y, count / 2 * 2);
      })");
  const fs::path folder = scratch.Path() / "twice";
  ASSERT_EQ(Tilecheck({"init", folder}).status, 0);
  scratch.Write("twice/cases.json", R"({"version": 1, "cases": [
      {"name": "even", "inputs": {"x": {"shape": [64], "dtype": "float16"}}},
      {"name": "odd", "inputs": {"x": {"shape": [65], "dtype": "float16"}}}]})");
  const CliResult run = Tilecheck({"run", folder, "--json"});
  ASSERT_EQ(run.status, 1) << run.err << ReadFile(folder / "adapter.cpp");
  EXPECT_THAT(KindsIn(run.AsJson()["results"][0]), testing::IsEmpty());
  EXPECT_THAT(KindsIn(run.AsJson()["results"][1]), testing::Contains("kernel-unwritten"));
}

TEST(DirectLaunch, AnAdapterHasOptionalInputsAndNamesItsKernel) {
  const ScratchFolder scratch;
  scratch.Write("pick/pick.cpp", R"(#include "kernel_operator.h"
      extern "C" __global__ __aicore__ void pick(GM_ADDR first, GM_ADDR x, GM_ADDR y, uint32_t count, uint32_t firsts) {
        for (uint32_t i = 0; i < count; ++i) ((__gm__ half*)y)[i] = ((__gm__ half*)x)[i];
        for (uint32_t i = 0; i < firsts; ++i) ((__gm__ half*)y)[i] = ((__gm__ half*)first)[i];
      })");
  scratch.Write("pick/adapter.cpp", R"(#include <tilecheck/launch.h>
      #include "aclrtlaunch_pick.h"
      TILECHECK_ADAPTER(Pick, op) { op.OptionalInput("first", {"firsts"}).Input("x", {"count"}).Output("y", {"count"}); }
      TILECHECK_LAUNCH(Pick, call) {
        ACLRT_LAUNCH_KERNEL(pick)(1, nullptr, call.Pointer("first"), call.Pointer("x"), call.Pointer("y"), call["count"],
                                  call.Has("first") ? call["firsts"] : 0);
      })");
  scratch.Write("pick/cases.json", R"({"version": 1, "cases": [
      {"name": "absent", "inputs": {"x": {"shape": [64], "dtype": "float16"}}},
      {"name": "long", "inputs": {"x": {"shape": [64], "dtype": "float16"}, "first": {"shape": [999], "dtype": "float16"}}}]})");
  const CliResult run = Tilecheck({"run", scratch.Path() / "pick", "--json"});
  ASSERT_EQ(run.status, 1) << run.err;
  const Json results = run.AsJson()["results"];
  EXPECT_EQ(results[0]["fields"], (Json{{"count", 64}, {"firsts", 0}}));
  EXPECT_THAT(KindsIn(results[0]), testing::IsEmpty());
  EXPECT_THAT(KindsIn(results[1]), testing::Contains("kernel-bounds"));
}

TEST(DirectLaunch, SeveralLaunchesMayShareOutAnInputButOneMustReadItAll) {
  const ScratchFolder scratch;
  scratch.Write("halves/halves.cpp", R"(#include <ATen/ATen.h>
      #include "kernel_operator.h"
      __global__ __aicore__ void twice(GM_ADDR x, GM_ADDR y, uint32_t start) {
        AscendC::GlobalTensor<float> in, out;
        in.SetGlobalBuffer((__gm__ float*)x);
        out.SetGlobalBuffer((__gm__ float*)y);
        AscendC::TPipe pipe;
        AscendC::TBuf<AscendC::TPosition::VECCALC> buffer;
        pipe.InitBuffer(buffer, 256);
        const AscendC::LocalTensor<float> part = buffer.Get<float>();
        AscendC::DataCopy(part, in[start], 64);
        AscendC::PipeBarrier<PIPE_ALL>();
        AscendC::Muls(part, part, 2.0f, 64);
        AscendC::PipeBarrier<PIPE_ALL>();
        AscendC::DataCopy(out[start], part, 64);
      }
      void halves(const at::Tensor& x, at::Tensor& y, int64_t launches) {
        for (int i = 0; i < launches; ++i) twice<<<1, nullptr, nullptr>>>((uint8_t*)x.data_ptr(), (uint8_t*)y.data_ptr(), 64 * i);
      })");
  const Json inputs =
      Json::parse(R"({"x": {"shape": [128], "dtype": "float32"}, "y": {"shape": [128], "dtype": "float32"}})");
  const Json both = {{"name", "both"}, {"inputs", inputs}, {"attrs", {{"launches", 2}}}};
  const Json one = {{"name", "one"}, {"inputs", inputs}, {"attrs", {{"launches", 1}}}};
  scratch.Write("halves/cases.json", Json{{"version", 1}, {"cases", {both, one}}}.dump());
  const CliResult run = Tilecheck({"run", scratch.Path() / "halves", "--json"});
  ASSERT_EQ(run.status, 3) << run.err;  // An input that is read in part is a question.
  const Json results = run.AsJson()["results"];
  EXPECT_EQ(results[0]["kernel"]["status"], "ran");
  EXPECT_THAT(KindsIn(results[0]), testing::IsEmpty());
  EXPECT_THAT(KindsIn(results[1]), testing::ElementsAre("kernel-unread"));
}

}  // namespace
}  // namespace tilecheck

#include "fakers/host/recorder/recorder.h"

#include <sys/mman.h>

#include "fakers/host/context_builder/context_builders.h"
#include "fakers/host/platform/active_profile.h"
#include "fakers/host/registry/space_registry.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

UINT32 Tile(gert::TilingContext* context) {
  if (context == nullptr) return ge::GRAPH_FAILED;
  *context->GetTilingData<int64_t>() = *context->GetAttrs()->GetInt(0);
  return context->SetBlockDim(3);
}
IMPL_OP(Recorded).Tiling(Tile).TilingParse<int>(+[](gert::TilingParseContext*) { return ge::GRAPH_SUCCESS; });

TEST(Recorder, TurnsATestsCallIntoACaseEvenIfAConstantIsShorterThanItsShape) {
  std::vector<RecordedCall> calls;
  RecordTilingCalls([&](const RecordedCall& call) { calls.push_back(call); });
  const auto& functions = *gert::OpImplSpaceRegistryV2().GetOpImpl("Recorded");
  fe::PlatFormInfos platform = MakePlatformInfos(LoadProfile("Ascend910B1"));
  int info = 0;
  auto parse = gert::OpTilingParseContextBuilder()
                   .OpType("fakeOp")
                   .OpName("n")
                   .IONum(1, 1)
                   .CompiledJson(R"({"k": 1})")
                   .CompiledInfo(&info)
                   .PlatformInfo(&platform)
                   .Build();
  functions.tiling_parse(reinterpret_cast<gert::KernelContext*>(parse.GetContext()));

  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  auto* pages = static_cast<char*>(mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  munmap(pages + page, page);
  auto* last = new (pages + page - sizeof(int32_t)) int32_t(7);
  const gert::StorageFormat nd(ge::FORMAT_ND, ge::FORMAT_ND, {});
  gert::Tensor x({{2, 3}, {2, 3}}, nd, ge::DT_FLOAT16);
  gert::Tensor axes({{2}, {2}}, nd, gert::kOnHost, ge::DT_INT32, last);
  auto holder = gert::OpTilingContextBuilder()
                    .OpType("fakeOp")
                    .OpName("n")
                    .IOInstanceNum({1, 0, 1}, {1})
                    .InputTensors({&x, &axes})
                    .OutputTensors({&x})
                    .AppendAttr(int64_t{5})
                    .CompileInfo(&info)
                    .PlatformInfo(&platform)
                    .TilingDataSize(64)
                    .Build();
  EXPECT_EQ(functions.tiling(holder.GetContext()), ge::GRAPH_SUCCESS);
  EXPECT_EQ(functions.tiling(nullptr), ge::GRAPH_FAILED);

  ASSERT_EQ(calls.size(), 1U);
  const auto& [op_type, input, profile, outcome] = calls[0];
  EXPECT_EQ(op_type, "Recorded");
  EXPECT_EQ(ToString(input.inputs[0].tensors.at(0)), "float16[2, 3]");
  EXPECT_TRUE(input.inputs[1].tensors.empty());
  EXPECT_EQ(ToString(input.inputs[2].tensors.at(0)), "int32[2] {7, 0}");
  EXPECT_EQ(input.attrs.at(0).value, AttrValue(int64_t{5}));
  EXPECT_EQ(input.compile_info, R"({"k": 1})");
  EXPECT_EQ(input.tiling_capacity, 64U);
  EXPECT_EQ(profile.UbBytes(), LoadProfile("Ascend910B1").UbBytes());
  EXPECT_TRUE(Compare(outcome.plan, {.block_dim = 3, .data = {5, 0, 0, 0, 0, 0, 0, 0}, .data_size = 8}).empty());
}

}  // namespace
}  // namespace tilecheck

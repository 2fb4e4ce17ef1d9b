#include <rapidcheck.h>

#include "harness/aicpu/engine.h"
#include "harness/aicpu/launch_plan.h"
#include "harness/aicpu/little_endian.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using enum RecordType;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr auto kEndMark = static_cast<uint64_t>(INT64_MIN);

std::vector<ExtRecord> Basic(size_t inputs, size_t outputs, uint64_t shape_class = 1) {
  return {{.type = kShapeClass, .fields = {shape_class}},
          {.type = kInputShapes, .shapes = std::vector<ShapeEntry>(inputs)},
          {.type = kOutputShapes, .shapes = std::vector<ShapeEntry>(outputs)}};
}

CompiledTask TaskWith(const std::vector<ExtRecord>& records, ShapeClass shape_class = ShapeClass::kInputShapes) {
  const Bytes bytes = EncodeExtInfo(records);
  return {.shape_class = shape_class, .ext_info = bytes, .declared_ext_info_bytes = bytes.size()};
}

// A plan with one output, and host inputs of these sizes first among the others.
LaunchPlan WithHostInputs(size_t addresses, const std::vector<size_t>& sizes) {
  std::vector<LaunchTensor> inputs(addresses - 1);
  for (size_t i = 0; i < sizes.size(); ++i) inputs[i].host_data = Bytes(sizes[i], static_cast<uint8_t>(i + 1));
  return BuildLaunchPlan({}, inputs, {{}}, 0);
}

TEST(ExtInfo, PacksRecordsWithoutPadding) {
  EXPECT_EQ(EncodeExtInfo(Basic(2, 1)).size(), 232);
  const std::pair<RecordType, size_t> lengths[] = {{kShapeClass, 4}, {kAddressUpdate, 4}, {kRunIdentity, 17},
                                                   {kBitmap, 8},     {kPlacement, 4},     {kAsyncWait, 17},
                                                   {kWorkspace, 16}};
  for (const auto& [type, length] : lengths) {
    const Bytes bytes = EncodeExtInfo({{.type = type, .fields = std::vector<uint64_t>(FieldsOf(type).size())}});
    EXPECT_EQ(LoadUnsigned(bytes, 4, 4), length);
    EXPECT_EQ(bytes.size(), 8 + length);
  }
}

TEST(ExtInfo, EndsShapesBelowRankEightWithAMark) {
  const auto encode = [](const Dims& dims) {
    return EncodeExtInfo({{.type = kInputShapes, .shapes = {{DataType::kInt32, dims}}}});
  };
  const auto dim = [](const Bytes& bytes, size_t i) { return LoadUnsigned(bytes, 12 + 8 * i, 8); };
  const Bytes matrix = encode({2, 3});
  EXPECT_EQ(LoadUnsigned(matrix, 8, 4), 3);
  EXPECT_THAT((std::vector{dim(matrix, 0), dim(matrix, 1), dim(matrix, 2)}), ElementsAre(2, 3, kEndMark));
  EXPECT_EQ(dim(encode({}), 0), kEndMark);
  EXPECT_EQ(encode(Dims(8, 5)).size(), 76);
  EXPECT_EQ(dim(encode(Dims(8, 5)), 7), 5);
  EXPECT_THAT(InputErrorOf([&] { encode(Dims(9, 1)); }), HasSubstr("has 9 dims"));
  EXPECT_THAT(InputErrorOf([] { EncodeExtInfo({{.type = kPlacement, .fields = {uint64_t{1} << 32}}}); }),
              HasSubstr("too large"));
  EXPECT_THAT(InputErrorOf([] { EncodeExtInfo({{.type = kBitmap}}); }), HasSubstr("do not suit"));
}

TEST(ExtInfo, RefusesMalformedBytesWithTheOffset) {
  const auto error = [](Bytes bytes, size_t size, const ExtInfoExpectation& expected = {}) {
    bytes.resize(size);
    return InputErrorOf([&] { DecodeExtInfo(bytes, expected); });
  };
  const Bytes good = EncodeExtInfo(Basic(2, 1));
  EXPECT_THAT(error(good, 235), StartsWith("offset 232: 3 stray bytes"));
  EXPECT_EQ(error(good, 231), "offset 156: record 2 (output_shapes) claims 68 bytes, but only 67 are left");
  EXPECT_EQ(error(EncodeExtInfo(Basic(1, 1)), 164, {.inputs = 2}),
            "offset 12: record 1 (input_shapes) describes 1 tensors, but the operator has 2");
  EXPECT_THAT(error(good, 232, {.shape_class = ShapeClass::kCompute}), HasSubstr("is 1, but the operator's is 4"));
  EXPECT_EQ(error({6, 0, 0, 0, 4}, 12), "offset 0: record 6 (bitmap) has 4 bytes, but must have 8");
  EXPECT_THAT(error({1, 0, 0, 0, 4}, 12), HasSubstr("no multiple of 68"));
  EXPECT_THAT(error({99, 0, 0, 0, 255, 255, 255, 255}, 8), HasSubstr("claims 4294967295 bytes"));
  EXPECT_THAT(DecodeExtInfo({}), IsEmpty());
}

TEST(ExtInfo, ExplainsRecords) {
  EXPECT_EQ(Explain({.type = kPlacement, .fields = {0x120}}), "flags=0x120 (host only)");
  EXPECT_EQ(Explain({.type = kInputShapes, .shapes = {{DataType::kFloat16, {2, 3}}, {DataType::kInt64, {}}}}),
            "float16[2, 3], int64[]");
  EXPECT_EQ(Explain(DecodeExtInfo(Bytes{4, 0, 0, 0, 2, 0, 0, 0, 'o', 'p'})[0]), "2 bytes that the runtime skips");
}

ExtRecord AnyRecord() {
  ExtRecord record{.type = static_cast<RecordType>(*rc::gen::resize(100, rc::gen::inRange(-1, 14)))};
  for (const RecordField& field : FieldsOf(record.type)) {
    record.fields.push_back(*rc::gen::resize(100, rc::gen::arbitrary<uint64_t>()) >> (64 - 8 * field.bytes));
  }
  if (HoldsShapes(record.type)) record.shapes.resize(*rc::gen::inRange(0, 5));
  for (ShapeEntry& shape : record.shapes) {
    shape.dtype = static_cast<DataType>(*rc::gen::arbitrary<int32_t>());
    shape.dims.resize(*rc::gen::inRange<size_t>(0, kMaxAicpuRank + 1));
    for (int64_t& dim : shape.dims) dim = *rc::gen::distinctFrom(int64_t{INT64_MIN});
  }
  if (ToString(record.type) == "unknown") record.payload = *rc::gen::arbitrary<Bytes>();
  return record;
}

TEST(ExtInfo, AnyRecordsSurviveARoundTripAndNoTruncationInsideOneIsTaken) {
  const auto property = [] {
    std::vector<ExtRecord> records(*rc::gen::inRange(1, 8));
    std::ranges::generate(records, AnyRecord);
    Bytes bytes = EncodeExtInfo(records);
    RC_ASSERT_FALSE(DecodeExtInfo(bytes) != records);
    bytes.resize(bytes.size() - *rc::gen::inRange<size_t>(1, EncodedSize(records.back())));
    RC_ASSERT_THROWS_AS(DecodeExtInfo(bytes), InputError);
  };
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = 300;
  const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
}

TEST(LaunchPlan, SizesTheAddressTable) {
  const LaunchPlan plain = WithHostInputs(3, {});
  EXPECT_EQ(plain.address_table.size(), 24);
  EXPECT_EQ(LoadUnsigned(plain.address_table, 16, 8), kTensorAddress + 2 * kTensorSpacing);
  for (const auto [addresses, offset, bytes] : {std::array<size_t, 3>{3, 64, 192}, {8, 64, 192}, {9, 128, 256}}) {
    const LaunchPlan plan = WithHostInputs(addresses, {4});
    EXPECT_THAT(plan.inlined, ElementsAre(InlinedInput{0, offset}));
    EXPECT_EQ(plan.address_table.size(), bytes);
  }
}

TEST(LaunchPlan, InlinesHostInputsOnlyIfAllFit) {
  const LaunchPlan two = WithHostInputs(3, {4, 8});
  EXPECT_THAT(two.inlined, ElementsAre(InlinedInput{0, 64}, InlinedInput{1, 128}));
  EXPECT_EQ(LoadUnsigned(two.address_table, 8, 8), kAddressTableAddress + 128);
  EXPECT_EQ(LoadUnsigned(two.address_table, 64, 8), 0x01010101);
  EXPECT_EQ(LoadUnsigned(two.address_table, 128, 8), 0x0202020202020202);
  const LaunchPlan three = WithHostInputs(4, {4, 4, 4});
  EXPECT_THAT(three.inlined, IsEmpty());
  EXPECT_EQ(LoadUnsigned(three.address_table, 0, 8), kTensorAddress);
  EXPECT_THAT(WithHostInputs(3, {0}).inlined, IsEmpty());
}

TEST(LaunchPlan, FillsTheKernelBlockOverTheCompiledArgs) {
  CompiledTask task = TaskWith(Basic(2, 1));
  task.args = {9};
  const Bytes block = BuildLaunchPlan(task, {{}, {}}, {{}}, 7).kernel_block;
  ASSERT_EQ(block.size(), 112);
  EXPECT_THAT((std::vector{block[0], block[4], block[24]}), ElementsAre(9, 5, 7));
  const auto word = [&](size_t offset) { return LoadUnsigned(block, offset, 8); };
  EXPECT_THAT((std::vector{word(8), word(16), word(80), word(88), word(96), word(104)}),
              ElementsAre(UINT64_MAX, 0, kWorkspaceAddress, kAddressTableAddress, 232, kExtInfoAddress));
  EXPECT_EQ(LoadUnsigned(BuildLaunchPlan({}, {}, {}, 7).kernel_block, 104, 8), 0);
}

TEST(LaunchPlan, HoldsTheTaskToItsDeclaredSizes) {
  const auto error = [](const CompiledTask& task) { return InputErrorOf([&] { BuildLaunchPlan(task, {}, {}, 0); }); };
  EXPECT_THAT(error({.args = Bytes(113)}), HasSubstr("113 bytes"));
  EXPECT_THAT(error({.task_info = {1}, .declared_task_info_bytes = 2}), HasSubstr("task info"));
  EXPECT_THAT(error({.declared_ext_info_bytes = 12}), HasSubstr("ext info"));
  EXPECT_THAT(error(TaskWith(Basic(1, 0))), HasSubstr("the operator has 0"));
  EXPECT_EQ(BuildLaunchPlan({.task_info = {1, 2, 3}, .declared_task_info_bytes = 2}, {}, {}, 0).workspace,
            (Bytes{1, 2}));
}

TEST(LaunchPlan, RewritesTheRecordsThatBelongToARun) {
  std::vector<ExtRecord> records = Basic(0, 1, 3);
  records.push_back({.type = kRunIdentity, .fields = {1, 2, 1}});
  records.push_back({.type = kWorkspace, .fields = {64, 128}});
  const LaunchTensor output{.shape = {.dims = {-1, 3}}, .upper_bounds = {100, 9}};
  records = DecodeExtInfo(BuildLaunchPlan(TaskWith(records, ShapeClass::kRange), {}, {output}, 7).ext_info);
  EXPECT_EQ(records[2].shapes[0].dims, (Dims{100, 3}));
  EXPECT_THAT(records[3].fields, ElementsAre(UINT64_MAX, 7, 0));
  EXPECT_THAT(records[4].fields, ElementsAre(0, 0));
  EXPECT_EQ(BuildLaunchPlan({.shape_class = ShapeClass::kCompute}, {}, {{}, {}}, 0).result_summary_bytes, 64);
}

TEST(Engine, FallsBackOnlyWhenTilingRefusesAndTheRankAllows) {
  const Case low{.inputs = {{.tensors = {{.shape = Dims(8, 1)}}}}};
  const Case high{.inputs = {{.tensors = {{.shape = Dims(9, 1)}}}}};
  const Outcome refused{.status = Status::kRejected};
  const auto engine = [](const Case& c, const Outcome& o) { return ChooseEngine(c, o, Support::kPartial).engine; };
  EXPECT_EQ(engine(high, {.status = Status::kAccepted}), Engine::kAiCore);
  EXPECT_EQ(engine(low, refused), Engine::kAicpu);
  EXPECT_EQ(engine(high, refused), Engine::kNowhere);
  EXPECT_EQ(engine(low, {.status = Status::kRejected, .outputs = high.inputs}), Engine::kNowhere);
  EXPECT_EQ(engine(low, {.status = Status::kCrashed}), Engine::kNowhere);
  EXPECT_EQ(engine(low, {.status = Status::kRejected, .stage = Stage::kInferShape}), Engine::kNowhere);
  EXPECT_THAT(ChooseEngine(low, refused, Support::kFull).reason, HasSubstr("not partially supported"));
  EXPECT_TRUE(RunsNowhere(high, refused));
  EXPECT_FALSE(RunsNowhere(low, refused));
  EXPECT_FALSE(RunsNowhere(high, {.status = Status::kRejected, .input_class = InputClass::kOutOfContract}));
}

}  // namespace
}  // namespace tilecheck

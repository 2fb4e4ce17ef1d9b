#include "fakers/host/context/context_memory.h"

#include "fakers/host/context/attribute_buffer.h"
#include "fakers/host/context/tiling_context.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using Counts = std::vector<uint32_t>;
using ::testing::ElementsAre;

ptrdiff_t Distance(const void* from, const void* to) {
  return static_cast<const char*>(to) - static_cast<const char*>(from);
}

template <class T>
T Unaligned(const void* address, size_t index = 0) {
  T value;
  std::memcpy(&value, static_cast<const char*>(address) + index * sizeof value, sizeof value);
  return value;
}

TEST(NodeInfo, AnAbsentOptionalInputShiftsTheFlatIndexes) {
  NodeInfoMemory node;
  const gert::ComputeNodeInfo& info = node.Reset("Op", "op", Counts{1, 0, 3}, Counts{1}, {});
  std::vector<std::pair<size_t, size_t>> records;
  records.reserve(3);
  for (size_t i = 0; i < 3; ++i) {
    records.emplace_back(info.GetInputInstanceInfo(i)->GetInstanceStart(),
                         info.GetInputInstanceInfo(i)->GetInstanceNum());
  }
  EXPECT_THAT(records, ElementsAre(std::pair(0, 1), std::pair(1, 0), std::pair(1, 3)));
  EXPECT_EQ(info.GetInputsNum(), 4U);

  gert::Tensor tensors[5];
  ContextMemory memory;
  memory.Reset(info, 5, 0);
  for (size_t i = 0; i < 5; ++i) memory.SetInput(i, &tensors[i]);
  const auto& context = *memory.As<gert::TilingContext>();
  EXPECT_EQ(context.GetOptionalInputShape(1), nullptr);
  EXPECT_EQ(context.GetOptionalInputDesc(1), nullptr);
  EXPECT_EQ(context.GetInputShape(1), &tensors[1].GetShape());
  EXPECT_EQ(context.GetDynamicInputShape(2, 0), context.GetInputShape(1));
  EXPECT_EQ(context.GetDynamicInputDesc(2, 2), context.GetInputDesc(3));
  EXPECT_EQ(context.GetDynamicInputShape(2, 3), nullptr);
  EXPECT_EQ(context.GetInputShape(4), nullptr);
  EXPECT_EQ(context.GetOutputShape(0), &tensors[4].GetShape());
}

TEST(NodeInfo, TwoInputsAndOneOutputTake712Bytes) {
  NodeInfoMemory node;
  const gert::ComputeNodeInfo& info = node.Reset("Op", "op", Counts{1, 1}, Counts{1}, {});
  EXPECT_EQ(node.ByteSize(), 712U);
  EXPECT_EQ(Distance(&info, info.GetAttrs()), 608);
  EXPECT_EQ(AttributeBufferSize({}), 48U);
  size_t size = 0;
  EXPECT_EQ(gert::ComputeNodeInfo::CalcSize(1, 1, SIZE_MAX / 100, 1, size), ge::GRAPH_FAILED);
}

class Attributes : public ::testing::Test {
 protected:
  const gert::RuntimeAttrs& Write(const std::vector<AttrValue>& values) {
    for (const AttrValue& value : values) attrs_.push_back({"", value});
    return *node_.Reset("Op", "op", Counts{1}, Counts{1}, attrs_).GetAttrs();
  }

  std::vector<Attribute> attrs_;
  NodeInfoMemory node_;
};

TEST_F(Attributes, ValuesLieBackToBack) {
  const auto& attrs = Write({true, int64_t{7}, std::string("ab")});
  EXPECT_EQ(Distance(&attrs, attrs.GetBool(0)), 72);
  EXPECT_EQ(Distance(&attrs, attrs.GetInt(1)), 73);
  EXPECT_EQ(Distance(&attrs, attrs.GetStr(2)), 81);
  EXPECT_EQ(AttributeBufferSize(attrs_), 84U);
  EXPECT_TRUE(*attrs.GetBool(0));
  EXPECT_EQ(Unaligned<int64_t>(attrs.GetInt(1)), 7);
  EXPECT_STREQ(attrs.GetStr(2), "ab");
  EXPECT_EQ(attrs.GetInt(3), nullptr);
}

TEST_F(Attributes, AListTakes64BytesAndItsElements) {
  const auto& attrs = Write({Dims{1, 2, 3}});
  EXPECT_EQ(Distance(&attrs, attrs.GetListInt(0)), 56);
  EXPECT_EQ(Distance(&attrs, attrs.GetListInt(0)->GetData()), 112);
  EXPECT_EQ(AttributeBufferSize(attrs_), 144U);
  EXPECT_THAT(std::span(attrs.GetListInt(0)->GetData(), attrs.GetListInt(0)->GetSize()), ElementsAre(1, 2, 3));
}

TEST_F(Attributes, EveryOtherTypeReadsBack) {
  Tensor constant{.shape = {2}, .dtype = DataType::kInt32, .format = Format::kND};
  SetIntegers(constant, {5, 6});
  const auto& attrs = Write({1.5F, DataType::kBfloat16, constant, std::vector<float>{0.5F, 2},
                             std::vector<DataType>{DataType::kInt8, DataType::kBool},
                             std::vector<Dims>{{1}, {}, {2, 3}}, std::vector<std::vector<float>>{{4}},
                             std::vector<std::string>{"a", "bc"}, std::vector<bool>{false, true}});
  const auto elements = [&](size_t index) { return attrs.GetAttrPointer<gert::ContinuousVector>(index)->GetData(); };
  EXPECT_EQ(*attrs.GetFloat(0), 1.5F);
  EXPECT_EQ(*attrs.GetAttrPointer<ge::DataType>(1), ge::DT_BF16);
  EXPECT_EQ(attrs.GetTensor(2)->GetStorageShape(), gert::Shape({2}));
  EXPECT_EQ(attrs.GetTensor(2)->GetData<int32_t>()[1], 6);
  EXPECT_EQ(attrs.GetListFloat(3)->GetData()[1], 2.0F);
  EXPECT_EQ(Unaligned<ge::DataType>(elements(4), 1), ge::DT_BOOL);
  EXPECT_EQ(attrs.GetListListInt(5)->GetSize(), 3U);
  EXPECT_EQ(attrs.GetListListInt(5)->Get(1)->GetSize(), 0U);
  EXPECT_EQ(Unaligned<int64_t>(attrs.GetListListInt(5)->Get(2)->GetData(), 1), 3);
  EXPECT_EQ(Unaligned<float>(attrs.GetListListFloat(6)->Get(0)->GetData()), 4.0F);
  EXPECT_STREQ(static_cast<const char*>(elements(7)) + 2, "bc");
  EXPECT_TRUE(Unaligned<bool>(elements(8), 1));
}

TEST(ExpandDims, InsertsOnesWhereTheRuleSays) {
  gert::Shape shape{5, 7};
  EXPECT_EQ(gert::ExpandDimsType("1001").Expand(shape), ge::GRAPH_SUCCESS);
  EXPECT_EQ(shape, gert::Shape({1, 5, 7, 1}));
  EXPECT_EQ(gert::ExpandDimsType("1000").Expand({5}, shape), ge::GRAPH_FAILED);
  EXPECT_EQ(gert::ExpandDimsType(int64_t{4} << 56 | 0b1001), gert::ExpandDimsType("1001"));
}

TEST(Shape, KeepsCannsLimits) {
  gert::Shape shape;
  for (int i = 0; i < 30; ++i) shape.AppendDim(8);
  EXPECT_EQ(shape.GetDimNum(), 25U);
  EXPECT_EQ(shape.GetShapeSize(), gert::Shape::kInvalidDimValue);
  EXPECT_EQ(shape.GetDim(25), gert::Shape::kInvalidDimValue);
  EXPECT_EQ(gert::Shape().GetShapeSize(), 1);
}

TEST(TilingData, AppendRefusesWhatDoesNotFit) {
  const auto block = gert::TilingData::CreateCap(12);
  auto& data = *reinterpret_cast<gert::TilingData*>(block.get());
  data << int32_t{1} << int64_t{2};
  EXPECT_EQ(data.Append('x'), ge::GRAPH_FAILED);
  EXPECT_EQ(data.GetDataSize(), 12U);
  EXPECT_EQ(Unaligned<int64_t>(static_cast<char*>(data.GetData()) + 4), 2);
}

}  // namespace
}  // namespace tilecheck

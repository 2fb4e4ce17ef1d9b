#include "tools/import/profiler_table.h"

#include <gmock/gmock.h>

#include <sstream>

#include "harness/model/error.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

constexpr const char* kProfilerHeader =
    "Task ID,OP Type,Block Dim,Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Output "
    "Formats\n";

Imported ImportLaunches(const std::string& text) {
  const OpSignature signature{.type = "Norm",
                              .inputs = {{.name = "x"}, {"gamma", Presence::kOptional}, {"limit", Presence::kOptional}},
                              .outputs = {{.name = "y"}},
                              .attrs = {{"epsilon", AttrType::kFloat, 0.5F}, {"mode", AttrType::kInt}},
                              .has_op_def = true,
                              .has_infer_shape = true};
  std::istringstream table(text);
  return ImportProfilerTable(table, ProfilerTableDelimiter(text).value(), signature);
}

TEST(ProfilerTable, GivesOneCasePerDistinctCall) {
  const Imported imported = ImportLaunches(std::string(kProfilerHeader) + R"(1,Cast,8,"""9""",FLOAT,ND,"""9""",INT8,ND
2,Norm,16,"""16,64;64""",DT_BF16;FLOAT,ND;ND,"""16,64""",DT_BF16,ND
3,other_kernel,48,N/A,N/A,N/A,N/A,N/A,N/A
4,Norm,24,"""16,64;64;""",DT_BF16;FLOAT;DT_UNDEFINED,ND;ND;NULL,"""16,64""",DT_BF16,ND
5,Norm,1,"""3,64;;""",FLOAT16;DT_UNDEFINED;INT32,ND;NULL;ND,"""3,64""",FLOAT16,ND
)");
  ASSERT_EQ(imported.cases.size(), 2U);
  EXPECT_EQ(ToString(imported.cases[0]), "x=bfloat16[16, 64] gamma=float32[64] -> y=bfloat16[16, 64]");
  EXPECT_EQ(ToString(imported.cases[1]), "x=float16[3, 64] limit=int32[] -> y=float16[3, 64]");
  EXPECT_TRUE(imported.cases[0].real_call);
  EXPECT_EQ(imported.launches->of_this_operator, 3U);
  EXPECT_EQ(imported.launches->of_other_operators, 2U);
  EXPECT_THAT(imported.launches->block_dims, testing::ElementsAre(std::set<int64_t>{16, 24}, std::set<int64_t>{1}));
  EXPECT_THAT(imported.notes[0].text, testing::EndsWith("the defaults apply: epsilon=0.5"));
  EXPECT_THAT(imported.notes[1].text, testing::EndsWith("add them to \"attrs\": mode"));
}

TEST(ProfilerTable, ABadRowIsNamedByItsLineAndColumn) {
  const Imported imported =
      ImportLaunches(std::string(kProfilerHeader) + R"(1,Norm,1,"""16,6x4""",FLOAT,ND,"""1""",FLOAT,ND
2,Norm,1,"""16""",FLAOT,ND,"""1""",FLOAT,ND
3,Norm,1,"""16;16""",FLOAT,ND,"""1""",FLOAT,ND
4,Norm,1
)");
  const auto left_out = [](size_t line, const std::string& start) {
    return testing::AllOf(testing::Field(&RowRemark::position, line),
                          testing::Field(&RowRemark::text, testing::StartsWith(start)));
  };
  EXPECT_THAT(imported.skipped,
              testing::ElementsAre(left_out(2, "Input Shapes: \"16,6x4\""), left_out(3, "Input Data Types: unknown"),
                                   left_out(4, "Input Shapes has 2 tensors"), left_out(5, "has 3 cells")));
}

TEST(ProfilerTable, ABadTableNamesItsCause) {
  const std::pair<std::string, std::string> bad[] = {
      {"Task ID,Type,Duration(us)\n1,Norm,2\n", "line 1: the header has no column \"Input Shapes\""},
      {std::string(kProfilerHeader) + "1,Cast,1,4,FLOAT,ND,4,FLOAT,ND\n", "none of its 1 launches has the type Norm"},
      {std::string(kProfilerHeader) + "1,Norm,1,\"4" + std::string(20, '\n'), "line 2: a quote is not closed"}};
  for (const auto& entry : bad) {
    EXPECT_THAT([&] { ImportLaunches(entry.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(entry.second)));
  }
  EXPECT_FALSE(ProfilerTableDelimiter("testcase_name,input_shapes,input_dtypes\n"));
}

TEST(ProfilerTable, OnlyLaunchesOnTheAiCoresAreCallsOfTiling) {
  for (const std::string column : {"Accelerator Core", "Task Type"}) {
    const std::string start = column + ",Type,Input Shapes,Input Data Types\nAI_CPU,Norm,1,FLOAT\n";
    const Imported imported =
        ImportLaunches(start + "MIX_AIV,Norm,2,FLOAT\nDSA_SQE,Norm,3,FLOAT\nAI_CORE,Norm,4,FLOAT\n");
    EXPECT_THAT(NamesOf(imported.cases), testing::ElementsAre("float32_2", "float32_4"));
    EXPECT_THAT(imported.launches->without_tiling,
                testing::ElementsAre(testing::Pair("AI_CPU", 1), testing::Pair("DSA_SQE", 1)));
    EXPECT_THAT([&] { ImportLaunches(start); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("Norm ran only on AI_CPU")));
  }
}

}  // namespace
}  // namespace tilecheck

#include "tools/import/size_rows.h"

#include "harness/contract/test_operator.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

constexpr const char* kRowsForm = R"("sizes": {"D": [64, 128]}, "attrs": {"heads": "H", "layout": ["TND", "BSH"]},
  "inputs": {"x": {"shape": ["T", "H", "D"]}, "cache": {"shape": ["Pages", "D"]}}, "absent": ["parts"])";

std::vector<std::string> CallsOfRows(const Imported& imported) {
  std::vector<std::string> calls;
  calls.reserve(imported.cases.size());
  for (const Case& call : imported.cases) calls.push_back(call.name + ": " + ToString(call));
  return calls;
}

TEST(SizeRowsTest, EachRowBecomesACallOfTheContract) {
  const Imported imported =
      *ImportSizeRows("name,T,heads,D,Pages,layout,scale,dtype\nprefill,4096,8,128,7,BSH,0.5,fp32\n,1,2,64,,,,\n",
                      GatherContract(kRowsForm));
  EXPECT_THAT(
      CallsOfRows(imported),
      testing::ElementsAre("prefill: x=float32[4096, 8, 128] cache=float32[7, 128] page_size=64 heads=8 axis=-1 "
                           "layout=\"BSH\" causal=false scale=0.5 size=[] -> y=float32[?]",
                           "D64_T1: x=float16[1, 2, 64] cache=float16[1, 64] page_size=64 heads=2 axis=-1 "
                           "layout=\"TND\" causal=false scale=1 size=[] -> y=float16[?]"));
  ASSERT_EQ(imported.notes.size(), 1);
  EXPECT_EQ(imported.notes[0].text, "the row leaves Pages open, so it is 1");
}

TEST(SizeRowsTest, ATableAsASpreadsheetSavesItGivesTheSameCalls) {
  const BoundContract contract = GatherContract(kRowsForm);
  const auto calls = [&](const char* text) { return CallsOfRows(*ImportSizeRows(text, contract)); };
  EXPECT_EQ(calls("\xEF\xBB\xBFOur models;;\r\n\r\nd;t;Heads;\r\n64.0;\"4,096\";8;\r\n"),
            calls("T,heads,D\n4096,8,64\n"));
}

TEST(SizeRowsTest, ARowThatDoesNotFitIsLeftOutWithTheReason) {
  const BoundContract contract = GatherContract(kRowsForm);
  const Imported imported = *ImportSizeRows("T,D,layout\n1,96,\n4.096,64,\n1,64,NTD\n1,64,TND,9\n", contract);
  std::vector<std::string> reasons;
  reasons.reserve(imported.skipped.size());
  for (const RowRemark& row : imported.skipped) reasons.push_back(row.text);
  EXPECT_THAT(reasons, testing::ElementsAre("the contract rules it out by sizes.D: [64, 128]",
                                            "T: expected a whole number, found \"4.096\"",
                                            R"(the contract rules it out by attrs.layout: ["TND", "BSH"])",
                                            "has 4 cells, but the header has 3"));
  EXPECT_THAT(InputErrorOf([&] { ImportSizeRows("T,Pagse\n1,2\n", contract); }), testing::HasSubstr("unknown size"));
  EXPECT_FALSE(ImportSizeRows("a,b\n1,2\n", contract));
}

}  // namespace
}  // namespace tilecheck

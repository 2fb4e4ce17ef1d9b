#include "harness/contract/contract_text.h"

#include <fmt/format.h>

#include "harness/contract/doc_quotes.h"
#include "harness/contract/test_operator.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

Json FormsOf(const Contract& contract) { return Json::parse(contract.text)["calls"]; }

TEST(ContractTextTest, ALineGoesIntoEveryFormAndNothingElseChanges) {
  const Contract before = ParseContract(R"({"version": 1, "comment": "mine", "calls": [
      {"inputs": {"x": {"shape": ["T"], "comment": "tokens"}}, "where": ["T < 9"]}, {"name": "other"}]})",
                                        "c.json");
  const Json line = Json::parse(R"({"where": ["heads > 1"], "inputs": {"x": {"read": "part"}}})");
  const Contract after = WithLine(before, line);
  EXPECT_EQ(FormsOf(after), Json::parse(R"([
      {"inputs": {"x": {"shape": ["T"], "comment": "tokens", "read": "part"}}, "where": ["T < 9", "heads > 1"]},
      {"name": "other", "where": ["heads > 1"], "inputs": {"x": {"read": "part"}}}])"));
  EXPECT_THAT(after.text, testing::HasSubstr(R"("comment": "mine")"));
  EXPECT_EQ(WithLine(after, line).text, after.text);
  EXPECT_EQ(InputErrorOf([&] { WithLine(after, Json::parse(R"({"inputs": {"x": {"read": "all"}}})")); }),
            R"(c.json: inputs.x.read is "part" already, so it cannot become "all"; edit the file to change it)");
  EXPECT_EQ(FormsOf(WithLine({.source = "new.json"}, line)), Json::array({line}));
}

TEST(ContractTextTest, WritingKeepsTheContract) {
  const Contract contract = GatherContract(kPackedForm).Source();
  EXPECT_EQ(Json::parse(FormatContract(Json::parse(contract.text))), Json::parse(contract.text));
}

TEST(ContractTextTest, DeclaredShapesFillInForThoseThatTheFileLacks) {
  const Contract declared = ContractOfForms(Json::parse(R"([{"sizes": {"b": {"min": 0}, "n": {"min": 0}},
      "inputs": {"x": {"shape": ["b"]}, "cache": {"shape": ["n", "b"]}}, "outputs": {}}])"),
                                            "Op", "adapter.cpp");
  const Contract own = GatherContract(R"("inputs": {"cache": {"shape": [8, "b"]}}, "where": ["b < 9"])").Source();
  EXPECT_EQ(FormsOf(WithDeclaredShapes(own, declared)), Json::parse(R"([{
      "inputs": {"cache": {"shape": [8, "b"]}, "x": {"shape": ["b"]}}, "where": ["b < 9"], "sizes": {"b": {"min": 0}},
      "outputs": {}}])"));
}

TEST(DocQuotesTest, QuotesThePassagesThatNameMost) {
  const ScratchFolder folder;
  folder.Write(
      "README.md",
      "# Op\nx is the data.\nwindows are nice\n| block\\_size | at most x.dim1 |\n```\nf(x, block_size)\n```\n");
  folder.Write("docs/api.md", "<tr>\n  <td>blockSizeOptional</td>\n  <td>取值为16或32。</td>\n</tr>\n");
  std::vector<std::string> quotes;
  for (const DocQuote& quote : QuoteDocs(folder.Path(), {"block_size", "x"})) {
    quotes.push_back(fmt::format("{}:{}: {}", quote.file.filename().string(), quote.line, quote.text));
  }
  EXPECT_THAT(quotes,
              testing::ElementsAre("README.md:4: | block_size | at most x.dim1 |",
                                   "api.md:1: blockSizeOptional | 取值为16或32。 |", "README.md:2: x is the data."));
  EXPECT_THAT(QuoteDocs(folder.Path(), {"window"}), testing::IsEmpty());
}

}  // namespace
}  // namespace tilecheck

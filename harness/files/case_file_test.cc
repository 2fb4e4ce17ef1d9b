#include "harness/files/case_file.h"

#include "harness/testing/side_by_side.h"
#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string FileWith(const std::string& members) {
  return R"({"version": 1, "cases": [{"name": "c", )" + members + "}]}";
}

std::string ErrorIn(const std::string& text) {
  return InputErrorOf([&] { ParseCaseFile(text, "f.json"); });
}

std::string ErrorInTensor(const std::string& members) {
  return ErrorIn(FileWith(R"("inputs": {"x": {)" + members + "}}"));
}

TEST(CaseFile, ReadsEveryKindOfPortWithABomAndCrlf) {
  const CaseFile file = ParseCaseFile(
      "\xEF\xBB\xBF{\"version\": 1,\r\n"
      R"("op": "Tile", "profile": "910b", "mask": ["seed"], "cases": [
    {"name": "尾", "inputs": {"x": [{"shape": [], "dtype": "half"}], "bias": null,
                              "m": {"shape": [2, 1], "dtype": "int8", "value": [[2], [-3]]}},
     "outputs": {"y": {"dtype": "fp32"}}, "attrs": {"pads": [1, 2.5], "empty": []}}]})",
      "f.json");
  const Case& read = file.cases.at(0);
  EXPECT_EQ(ToString(read), "x=(float16[]) m=int8[2, 1] {2, -3} pads=[1, 2.5] empty=[] -> y=float32[?]");
  EXPECT_EQ(read.name, "尾");
  EXPECT_EQ(read.profile, "910b");
  EXPECT_EQ(read.mask, std::vector<std::string>{"seed"});
}

TEST(CaseFile, ErrorsNameTheFileTheCaseAndTheField) {
  EXPECT_EQ(ErrorInTensor(R"("shape": [1], "dtype": "flaot16")"),
            R"(f.json: case "c": inputs.x.dtype: unknown dtype "flaot16" (did you mean "float16"?))");
  EXPECT_EQ(ErrorInTensor(R"("shape": [1, "2"], "dtype": "bool")"),
            R"(f.json: case "c": inputs.x.shape[1]: expected an integer, found "2")");
  EXPECT_THAT(ErrorInTensor(R"("shap": [1])"), HasSubstr(R"(inputs.x: unknown key "shap" (did you mean "shape"?))"));
  EXPECT_THAT(ErrorInTensor(R"("shape": [1], "shape": [2])"),
              HasSubstr(R"(case "c": inputs: x: duplicate key "shape")"));
  EXPECT_THAT(ErrorInTensor(R"("shape": [2], "dtype": "int8", "value": [1])"),
              HasSubstr("value: has 1 elements, but the shape holds 2"));
  EXPECT_THAT(ErrorInTensor(R"("shape": [1], "dtype": "int8", "value": [200])"),
              HasSubstr("value[0]: 200 is not a value of int8"));
  EXPECT_THAT(ErrorInTensor(R"("shape": [1], "dtype": "uint64", "value": [-1])"),
              HasSubstr("-1 is not a value of uint64"));
  EXPECT_THAT(ErrorInTensor(R"("shape": [1],)"),
              StartsWith(R"(f.json: case "c": inputs: x: not valid JSON: parse error at line 1)"));
  EXPECT_THAT(ErrorIn(R"({"version": 2, "novelty": 1})"), StartsWith("f.json: version: the file has version 2"));
  EXPECT_THAT(ErrorIn(FileWith(R"("inputs": []}, {"name": "c", "inputs": [])")), HasSubstr("the same name"));
}

TEST(CaseFile, RefusesWhatItWouldMisread) {
  EXPECT_THAT(ErrorInTensor(R"("shape": [1], "dtype": "int64", "value": [-9223372036854775809])"),
              HasSubstr("is not a value of int64"));
  EXPECT_THAT(ErrorInTensor(R"("shape": [1], "dtype": "half", "value": [70000])"),
              HasSubstr("70000 is not a value of float16"));
  EXPECT_THAT(ErrorIn(FileWith(R"("inputs": {"": null})")), HasSubstr("inputs: a tensor's name is empty"));
  EXPECT_THAT(ErrorIn(R"({"version": 1, "cases": [{"name": "", "inputs": []}]})"), HasSubstr("name: is empty"));
  EXPECT_THAT(ErrorIn(R"({"version": 1, "profiles": {"p": {"extends": "910B1", "figures": {}}}})"),
              HasSubstr("profiles.p.extends: only a profile file can extend a chip"));
}

TEST(CaseFile, TakesAWholeNumberWithAPoint) {
  const std::string text = FileWith(R"("inputs": {"x": {"shape": [1.0], "dtype": "int8", "value": [2.0]}})");
  EXPECT_EQ(ToString(ParseCaseFile(text, "f.json").cases.at(0)), "x=int8[1] {2}");
}

TEST(CaseFile, AppendingSideBySideLosesNoCase) {
  const ScratchFolder scratch;
  SideBySide(40, [&](int i) { AppendCases(scratch.Path() / "new/f.json", {.cases = {{.name = std::to_string(i)}}}); });
  EXPECT_EQ(ReadCaseFile(scratch.Path() / "new/f.json").cases.size(), 40U);
}

TEST(CaseFile, AppendingKeepsWhatTheAuthorWrote) {
  const ScratchFolder scratch;
  const auto path = scratch.Write("f.json", R"({"$schema": "case.schema.json", "version": 1, "cases": [
        {"name": "c", "comment": "keep me", "inputs": [{"shape": [1], "dtype": "half"}]}]})");
  AppendCases(path, {.cases = {{.name = "d"}}});
  EXPECT_THAT(ReadFile(path), testing::AllOf(HasSubstr("$schema"), HasSubstr("keep me"), HasSubstr("half")));
  EXPECT_THAT(InputErrorOf([&] { AppendCases(path, {.cases = {{.name = "d"}}}); }), HasSubstr("the name is taken"));
  EXPECT_EQ(ReadCaseFile(path).cases.size(), 2U);
}

}  // namespace
}  // namespace tilecheck

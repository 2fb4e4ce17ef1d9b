#include "harness/files/case_file.h"

#include <cmath>
#include <random>

#include "harness/files/finding_file.h"
#include "harness/model/binary_codec.h"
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

TEST(CaseFile, RefusesWhatIsBeyondTheLimits) {
  EXPECT_THAT(ErrorIn(std::string(100000, '[')), HasSubstr("nested deeper than the limit of 64"));
  EXPECT_THAT(ErrorInTensor(R"("dtype": "bool", "shape": [1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1])"),
              HasSubstr("at most 25"));
  EXPECT_THAT(ErrorInTensor(R"("dtype": "int64", "shape": [1000000000], "value": [])"), HasSubstr("at most 16 MiB"));
}

Case RandomCase(std::mt19937_64& random) {
  const auto pick = [&]<class T>(std::initializer_list<T> values) { return values.begin()[random() % values.size()]; };
  const auto real = [&] { return pick({0.1F, -0.0F, 1e-40F, 3e38F, 7.0F, NAN, INFINITY, -INFINITY}); };
  const auto whole = [&] { return pick({INT64_MIN, INT64_MAX, int64_t{-1}, static_cast<int64_t>(random())}); };
  Tensor tensor{.shape = {2},
                .dtype = pick({DataType::kInt64, DataType::kUint64, DataType::kFloat16, DataType::kFloat32,
                               DataType::kBool, DataType::kInt4})};
  SetIntegers(tensor, {whole(), whole()});
  if (IsFloating(tensor.dtype)) StoreElement(*tensor.value, tensor.dtype, 0, double{real()});
  if (random() % 2 == 0) tensor.origin_shape = {whole()};
  if (random() % 2 == 0) tensor.view = View{{whole()}, 3};
  const std::vector<float> reals(random() % 3, real());
  Case test_case{.name = "c \"\\\n",
                 .inputs = {{"x", {tensor}}, {"list", std::vector(random() % 3, tensor), true}},
                 .outputs = {{"y", {Tensor{.is_null = true}}}}};
  for (const AttrValue& value : std::initializer_list<AttrValue>{
           true, whole(), real(), std::string("nan"), DataType::kBfloat16, tensor, reals, Dims(random() % 3, whole()),
           std::vector<bool>(random() % 2), std::vector<std::string>(random() % 2, "int8"),
           std::vector(random() % 2, DataType::kInt8), std::vector<Dims>(random() % 3, Dims(random() % 2)),
           std::vector(random() % 3, reals)}) {
    test_case.attrs.push_back({ToString(TypeOf(value)), value});
  }
  return test_case;
}

TEST(CaseFile, EveryValueSurvivesARoundTrip) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 300; ++i) {
    const CaseFile file{.op = "Op", .cases = {RandomCase(random)}};
    const std::string text = FormatCaseFile(file);
    // As bytes, because NaN is not equal to itself.
    ASSERT_EQ(Encode(ParseCaseFile(text, "f.json").cases), Encode(file.cases)) << text;
  }
}

TEST(CaseFile, AppendingKeepsWhatTheAuthorWrote) {
  const ScratchFolder scratch;
  const auto path =
      scratch.Write("f.json", FileWith(R"("comment": "keep me", "inputs": [{"shape": [1], "dtype": "half"}])"));
  AppendCases(path, {.cases = {{.name = "d"}}});
  EXPECT_THAT(ReadFile(path), testing::AllOf(HasSubstr("keep me"), HasSubstr("half")));
  EXPECT_THAT(InputErrorOf([&] { AppendCases(path, {.cases = {{.name = "d"}}}); }), HasSubstr("the name is taken"));
  EXPECT_EQ(ReadCaseFile(path).cases.size(), 2U);
}

TEST(FindingFile, ReadsBackAndIsAlsoACaseFile) {
  const ScratchFolder scratch;
  const FindingFile file{.op = "Op",
                         .folder = "/ops/op",
                         .with = {"/sdk"},
                         .profile = {.name = "chip", .sections = {{"s", {{"k", "v"}}}}},
                         .reproducer = {{.kind = FindingKind::kStateLeak, .message = "m", .location = "a.cpp:3"},
                                        {Case{}, Case{.deterministic = 1}}}};
  const auto path = WriteFindingFile(scratch.Path(), file);
  const FindingFile read = ReadFindingFile(path);
  EXPECT_EQ(read.reproducer.finding.Signature(), file.reproducer.finding.Signature());
  EXPECT_EQ(read.reproducer.cases.at(1).deterministic, 1);
  EXPECT_EQ(read.profile, file.profile);
  EXPECT_EQ(read.with, file.with);
  EXPECT_EQ(ReadCaseFile(path).cases, read.reproducer.cases);
}

}  // namespace
}  // namespace tilecheck

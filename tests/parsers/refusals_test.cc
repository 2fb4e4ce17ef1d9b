// Limits and strict keys, for every kind of file that a user can hand in.
#include <fmt/format.h>

#include "harness/checks/kernel_text/kernel_scan.h"
#include "harness/files/case_file.h"
#include "harness/files/case_json.h"
#include "harness/files/tensor_json.h"
#include "harness/golden/golden_file.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/test_files.h"
#include "tests/parsers/samples.h"
#include "tools/app/session/project_file.h"
#include "tools/app/spec/finding_file.h"
#include "tools/import/import.h"
#include "tools/report/baseline/baseline.h"

namespace tilecheck {
namespace {

using std::filesystem::path;
using testing::AllOf;
using testing::HasSubstr;

std::string Repeated(const std::string& text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += text;
  return all;
}

class Refusal : public testing::Test {
 protected:
  static constexpr const char* kOwnFiles[] = {"cases.json",    "golden.json",  "finding.json",
                                              "baseline.json", "profile.json", "tilecheck.json"};

  // With the reader that the name stands for. A row that an importer leaves out counts as an error.
  static void Read(const path& file) {
    const std::string kind = file.stem();
    if (kind == "cases") ReadCaseFile(file);
    if (kind == "golden") GoldenFile(file, "Op", "chip").Names();
    if (kind == "finding") ReadFindingFile(file);
    if (kind == "baseline") ReadBaseline(file);
    if (kind == "profile") LoadProfile(file);
    if (kind == "tilecheck") LoadProject(file.parent_path());
    if (kind != "import") return;
    const Imported imported = ImportFile(file, SampleSignature());
    if (!imported.skipped.empty()) throw InputError(imported.skipped[0].text);
  }

  std::string Error(const std::string& name, const std::string& text) const {
    return InputErrorOf([&] { Read(scratch_.Write(name, text)); });
  }

  // What a case file, a TTK table and an msopst file each say to these inputs, after a valid `x`.
  std::vector<std::string> ErrorsForInputs(const Dims& shape, size_t count) const {
    const std::string dims = Json(shape).dump();
    const auto list = [&](const std::string& item) { return item + Repeated("," + item, count - 1); };
    return {Error("cases.json", R"({"version": 1, "cases": [{"name": "c", "inputs": [{"shape": [], "dtype": "half"},)" +
                                    list(R"({"dtype": "half", "shape": )" + dims + "}") + "]}]}"),
            Error("import.csv", "input_shapes,input_dtypes\n\"([],None," + list(dims) + ")\",half"),
            Error("import.json", R"([{"input_desc": [{"name": "x", "shape": [], "type": "half"},)" +
                                     list(R"({"name": "rest", "type": "half", "shape": )" + dims + "}") + "]}]")};
  }

  ScratchFolder scratch_;
};

TEST_F(Refusal, OfAFileThatIsTooLarge) {
  std::vector<std::string> names = {"profile.ini", "import.csv", "import.json"};
  names.insert(names.end(), std::begin(kOwnFiles), std::end(kOwnFiles));
  for (const std::string& name : names) {
    const path file = scratch_.Write(name, "");
    std::filesystem::resize_file(file, kMaxFileBytes + 1);  // It is sparse, and takes no room.
    EXPECT_THAT(InputErrorOf([&] { Read(file); }), HasSubstr(name + ": larger than the limit of 512 MiB"));
  }
}

TEST_F(Refusal, OfDeepNesting) {
  const std::string deep(100000, '[');
  const auto refused = HasSubstr("nested deeper than the limit of 64");
  for (const char* name : kOwnFiles) EXPECT_THAT(Error(name, deep), refused);
  EXPECT_THAT(Error("import.json", deep), refused);
  EXPECT_THAT(Error("import.csv", "input_shapes\n" + deep), refused);
  EXPECT_NO_THROW(ParseJson(std::string(64, '[') + std::string(64, ']'), "f.json"));
  EXPECT_THAT(InputErrorOf([] { LoadProfile("910b" + std::string(100000, ':')); }), HasSubstr("at most 4096 bytes"));
}

TEST_F(Refusal, OfARankOrATensorCountJustAboveTheLimit) {
  using testing::Each;
  EXPECT_THAT(ErrorsForInputs(Dims(kMaxRank, 1), 1), Each("(no InputError)"));
  EXPECT_THAT(ErrorsForInputs(Dims(kMaxRank + 1, 1), 1), Each(AllOf(HasSubstr("26 dims"), HasSubstr(" 25"))));
  EXPECT_THAT(ErrorsForInputs({}, kMaxTensorsPerCase),
              Each(HasSubstr("inputs: has more than the limit of 8192 tensors")));
}

TEST_F(Refusal, OfAnMsopstEntryThatExpandsTooFar) {
  const auto error = [&](size_t shapes, size_t tensors) {
    const Json tensor = {{"type", "half"}, {"shape", std::vector(shapes, Dims{})}};
    Json entries;
    entries[0]["input_desc"] = std::vector(tensors, tensor);
    return Error("import.json", entries.dump());
  };
  EXPECT_THAT(error(4097, 1), HasSubstr("has 4097 combinations; the limit is 4096"));
  EXPECT_THAT(error(512, 513), HasSubstr("expands to more than the limit of 262144 tensors"));
}

TEST_F(Refusal, OfAConstantThatIsTooLarge) {
  const auto error = [&](size_t bytes) {
    return Error("cases.json", fmt::format(R"({{"version": 1, "cases": [{{"name": "c", "inputs": [
                                              {{"dtype": "int8", "shape": [{}], "value": []}}]}}]}})",
                                           bytes));
  };
  EXPECT_THAT(error(kMaxConstantBytes), HasSubstr("has 0 elements"));
  EXPECT_THAT(error(kMaxConstantBytes + 1), HasSubstr("value: a constant needs a known shape and at most 16 MiB"));
  const std::string elements = "[" + Repeated("0,", kMaxConstantBytes / 16) + "0]";
  EXPECT_THAT(
      Error("import.csv", "input_shapes,input_dtypes,attributes\n\"([],[])\",complex128,\"{'axes':" + elements + "}\""),
      HasSubstr("at most 16 MiB"));
}

TEST_F(Refusal, OfAnUnknownOrDuplicateKeyInAnyObjectOfAFixedShape) {
  const std::pair<const char*, const char*> kObjects[] = {{"cases.json", ""},
                                                          {"cases.json", "/cases/0"},
                                                          {"cases.json", "/cases/0/inputs/x"},
                                                          {"cases.json", "/cases/0/attrs/floor"},
                                                          {"cases.json", "/profiles/small"},
                                                          {"golden.json", ""},
                                                          {"golden.json", "/goldens/0"},
                                                          {"finding.json", ""},
                                                          {"finding.json", "/finding"},
                                                          {"finding.json", "/finding/report"},
                                                          {"baseline.json", ""},
                                                          {"baseline.json", "/findings/0"},
                                                          {"baseline.json", "/findings/0/cases/0"},
                                                          {"profile.json", ""},
                                                          {"tilecheck.json", ""}};
  for (const auto& [name, object] : kObjects) {
    Json json = ReadJsonFile(Version1(name));
    json[Json::json_pointer(object)]["novelty"] = 1;
    std::string text = json.dump();
    EXPECT_THAT(Error(name, text), AllOf(HasSubstr(name), HasSubstr(R"(unknown key "novelty")"))) << object;
    text.insert(text.find("\"novelty\""), "\"novelty\": 1, ");
    EXPECT_THAT(Error(name, text), AllOf(HasSubstr(name), HasSubstr(R"(duplicate key "novelty")"))) << object;
  }
}

TEST_F(Refusal, OfADuplicateInOtherToolsFiles) {
  EXPECT_THAT(Error("profile.ini", "[SoCInfo]\nai_core_cnt=2\nAI_CORE_CNT=3"),
              HasSubstr(R"(duplicate key "ai_core_cnt")"));
  EXPECT_THAT(Error("import.csv", "input_shapes,attributes\n[[]],\"{'int': 1, 'int': 2}\""),
              HasSubstr(R"(duplicate key "int")"));
  EXPECT_THAT(Error("import.json", R"([{"attr": [{"name": "int", "value": 1}, {"name": "int", "value": 2}]}])"),
              HasSubstr(R"(duplicate attribute "int")"));
}

TEST_F(Refusal, OfFlagsThatTheBuildCacheCannotSee) {
  EXPECT_THAT(Error("tilecheck.json", R"({"flags": ["-DA", "@more.txt"]})"),
              HasSubstr("flags[1]: a change in a response file"));
}

TEST_F(Refusal, OfANewerVersion) {
  for (const char* name : kOwnFiles) {
    Json json = ReadJsonFile(Version1(name));
    json.update({{"version", 99}, {"novelty", 1}});
    EXPECT_THAT(Error(name, json.dump()), HasSubstr("the file has version 99")) << name;
  }
}

TEST_F(Refusal, OfTextThatWouldBeGarbled) {
  EXPECT_THAT(Error("import.csv", "testcase_name,input_shapes,input_dtypes\n\xCE\xB2,[[]],half"), "(no InputError)");
  EXPECT_THAT(Error("import.csv", "testcase_name,input_shapes,input_dtypes\n\xB2\xE2,[[]],half"),
              HasSubstr("not UTF-8"));
  EXPECT_THAT(Error("profile.ini", std::string("\xFF\xFE[\0v\0]\0", 8)), HasSubstr("save it as UTF-8"));
}

TEST_F(Refusal, ToFollowAKernelWithoutEnd) {
  const auto why_unknown = [&](const std::string& text) {
    scratch_.Write("op_kernel/op.cpp", text);
    return ScanKernel(scratch_.Path(), {.type = "Op"}, {}).why_unknown;
  };
  EXPECT_THAT(why_unknown("TILING_KEY_IS(" + std::string(200000, '!') + "1);"), HasSubstr("not a constant"));
  std::string chain;
  std::string doubling;
  for (int i = 0; i < 1000; ++i) chain += fmt::format("#define M{} M{}\n", i, i + 1);
  for (int i = 0; i < 60; ++i)
    doubling += fmt::format("#define M{0} M{1} {2} M{1}\n", i, i + 1, std::string(1000, 'x'));
  EXPECT_THAT(why_unknown(chain + "M0"), HasSubstr("nested too deeply"));
  EXPECT_THAT(why_unknown(doubling + "M0"), HasSubstr("expand to too much"));
}

}  // namespace
}  // namespace tilecheck

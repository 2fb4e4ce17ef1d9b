// The schemas in docs against the readers of case files and of contracts.
#include <set>

#include "harness/contract/test_operator.h"
#include "harness/files/case_file.h"
#include "harness/files/case_json.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "harness/testing/test_files.h"
#include "tests/parsers/samples.h"

namespace tilecheck {
namespace {

using NameSet = std::set<std::string>;

// The files that the schema rejects.
NameSet RejectedBySchema(std::vector<std::string> files, const char* schema = "docs/case.schema.json") {
  files.insert(files.begin(), {"/usr/bin/python3", "-c", R"(
import json, jsonschema, sys
schema, *files = [json.load(open(name, 'rb')) for name in sys.argv[1:]]
jsonschema.Draft7Validator.check_schema(schema)
for name, file in zip(sys.argv[2:], files):
    if not jsonschema.Draft7Validator(schema).is_valid(file): print(name))",
                               SourcePath(schema)});
  const CommandResult result = RunCommand({files});
  EXPECT_TRUE(result.termination.Succeeded()) << result.err;
  const std::vector<std::string> lines = Split(result.out, '\n');
  return {lines.begin(), lines.end()};
}

std::string FixtureWith(const std::string& pointer, const Json& value) {
  Json json = ReadJsonFile(Version1("cases.json"));
  json[Json::json_pointer(pointer)] = value;
  return FormatJson(json);
}

// The reader lists what it knows when a name is like none of it.
NameSet KnownToReader(const std::string& pointer) {
  const std::string error = InputErrorOf([&] { ParseCaseFile(FixtureWith(pointer, "????????"), "f.json"); });
  const size_t start = error.find("(known: ") + 8;
  const std::vector<std::string> names = Split(error.substr(start, error.size() - start - 1), ',');
  return {names.begin(), names.end()};
}

TEST(Schema, AcceptsAllOurCaseFiles) {
  std::vector<std::string> files;
  for (const char* folder : {"cases", "docs/examples", "tests/fixtures"}) {
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(SourcePath(folder))) {
      Json json = path.extension() == ".json" ? ReadJsonFile(path) : Json();
      if (json.contains("cases") && json["cases"].is_array()) files.push_back(path);
    }
  }
  EXPECT_GE(files.size(), 15U);
  const ScratchFolder scratch;
  files.push_back(scratch.Write("written.json", FormatCaseFile(ReadCaseFile(Version1("cases.json")))));
  EXPECT_EQ(RejectedBySchema(files), NameSet());
}

TEST(Schema, RejectsWhatTheReaderRejects) {
  const std::string x = "/cases/0/inputs/x";
  const std::pair<std::string, Json> kWrong[] = {{"/version", 2},
                                                 {"/cases", nullptr},
                                                 {"/opp", "Op"},
                                                 {"/profiles/small/extends", "910B1"},
                                                 {"/cases/0/name", ""},
                                                 {"/cases/0/input", 1},
                                                 {"/cases/0/deterministic_level", 4},
                                                 {"/cases/0/tiling_capacity", kMaxTilingCapacity + 1},
                                                 {"/cases/0/attrs/axis", nullptr},
                                                 {"/cases/0/attrs/floor/type", "real"},
                                                 {"/cases/1/inputs/1", Json::object()},
                                                 {"/cases/0/inputs/constants/0/value_hex", "00"},
                                                 {"/cases/0/inputs/constants/0/value/0", "one"},
                                                 {x + "/dtype", "flaot16"},
                                                 {x + "/format", "NCWH"},
                                                 {x + "/shap", 1},
                                                 {x + "/shape/0", 1.5},
                                                 {x + "/shape", Dims(kMaxRank + 1, 1)},
                                                 {x + "/expand_dims", "12"},
                                                 {x + "/null", true},
                                                 {x + "/offset", 1}};
  const ScratchFolder scratch;
  std::vector<std::string> files;
  for (const auto& [pointer, value] : kWrong) {
    files.push_back(scratch.Write(SafeFileName(pointer), FixtureWith(pointer, value)));
    EXPECT_THROW(ReadCaseFile(files.back()), InputError) << pointer;
  }
  EXPECT_EQ(RejectedBySchema(files), NameSet(files.begin(), files.end()));
}

TEST(Schema, AndTheReaderAgreeOnContracts) {
  const ScratchFolder scratch;
  std::vector<std::string> files = {Version1("contract.json"),
                                    scratch.Write("packed", GatherContract(kPackedForm).Source().text)};
  for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(SourcePath("cases"))) {
    if (path.filename() == kContractFileName) files.push_back(path);
  }
  EXPECT_GE(files.size(), 10U);
  NameSet wrong;
  for (const char* keys :
       {R"("wher": [])", R"("sizes": {"T": {"mx": 1}})", R"("sizes": {"T": []})", R"("accepted": "never")",
        R"("inputs": {"x": {"shape": "T"}})", R"("inputs": {"x": {"written": "part"}})",
        R"("inputs": {"slots": {"values": {"min": 0}}})", R"("outputs": {"y": {"written": "some"}})"}) {
    EXPECT_THROW(GatherContract(keys), InputError) << keys;
    files.push_back(scratch.Write(ContentHash(keys), R"({"version": 1, "calls": [{)" + std::string(keys) + "}]}"));
    wrong.insert(files.back());
  }
  EXPECT_EQ(RejectedBySchema(files, "docs/contract.schema.json"), wrong);
}

TEST(Schema, TheStoredContractOfVersion1StillOpens) {
  const BoundContract contract(ReadContract(Version1("contract.json")), GatherSignature(), LoadProfile("910B1"));
  EXPECT_EQ(contract.Forms().size(), 2U);
  contract.RequireSatisfiable();
}

TEST(Schema, HasTheReadersKeysTypesAndFormats) {
  const Json schema = ReadJsonFile(SourcePath("docs/case.schema.json"));
  const auto listed = [&](const std::string& pointer) {
    const Json& list = schema.at(Json::json_pointer(pointer));
    NameSet names;
    for (const auto& item : list.items()) names.insert(list.is_object() ? item.key() : item.value().get<std::string>());
    return names;
  };
  const std::pair<const char*, const char*> kLists[] = {
      {"/properties", "/????????"},
      {"/definitions/case/properties", "/cases/0/????????"},
      {"/definitions/output/properties", "/cases/0/outputs/y/????????"},
      {"/definitions/typed_attribute/properties", "/cases/0/attrs/floor/????????"},
      {"/definitions/typed_attribute/properties/type/enum", "/cases/0/attrs/floor/type"},
      {"/definitions/dtype/anyOf/0/enum", "/cases/0/inputs/x/dtype"},
      {"/definitions/format/anyOf/0/enum", "/cases/0/inputs/x/format"}};
  for (const auto& [in_schema, in_file] : kLists) EXPECT_EQ(listed(in_schema), KnownToReader(in_file)) << in_schema;
  for (const std::string& alias : listed("/definitions/dtype/anyOf/1/enum")) EXPECT_TRUE(FindDataType(alias)) << alias;
  for (const std::string& alias : listed("/definitions/format/anyOf/1/enum")) EXPECT_TRUE(FindFormat(alias)) << alias;
}

}  // namespace
}  // namespace tilecheck

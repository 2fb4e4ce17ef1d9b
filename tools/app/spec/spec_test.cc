#include "harness/files/case_file.h"
#include "harness/testing/test_files.h"
#include "tools/app/spec/duration.h"
#include "tools/app/spec/finding_file.h"
#include "tools/app/spec/spec_json.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void Change(bool& value) { value = true; }
void Change(uint64_t& value) { value = UINT64_MAX; }
void Change(double& value) { value = 0.25; }
void Change(std::string& text) { text = "/elsewhere/\xb3\xfd"; }
void Change(std::vector<std::string>& texts) { Change(texts.emplace_back()); }
template <class Value>
void Change(std::optional<Value>& value) {
  Change(value.emplace());
}

TEST(RunSpec, EveryFieldTravelsAndCanBeOverridden) {
  for (const SpecField& field : SpecFields()) {
    RunSpec spec;
    std::visit([&](auto member) { Change(spec.*member); }, field.member);
    EXPECT_TRUE(Overridden({}, spec) == spec && Overridden(spec, {}) == spec) << field.key;
    const Json json = ParseJson(CompactJson(SpecToJson(spec, "/project")), "spec");
    const bool travels = SpecFromJson(JsonNode(json, "spec"), "/project") == spec;
    EXPECT_EQ(travels, field.holds != SpecField::Holds::kLocal) << field.key;
  }
}

TEST(RunSpec, PathsInTheProjectMoveWithIt) {
  const RunSpec spec{
      .folder = "/old/ops/a", .profile = "/old/chip.ini:vector_cores=8", .with = {"/old/sdk", "/opt/sdk"}};
  const Json json = SpecToJson(spec, "/old");
  EXPECT_EQ(CompactJson(json["folder"]), R"("ops/a")");
  const RunSpec moved = SpecFromJson(JsonNode(json, "spec"), "/new");
  EXPECT_EQ(moved.folder, "/new/ops/a");
  EXPECT_EQ(moved.profile, "/new/chip.ini:vector_cores=8");
  EXPECT_THAT(moved.with, ElementsAre("/new/sdk", "/opt/sdk"));
  EXPECT_EQ(SpecToJson({.profile = "Ascend910B1:vector_cores=8"}, "/old")["profile"], "Ascend910B1:vector_cores=8");
}

TEST(FindingFile, ReadsBackAndIsAlsoACaseFile) {
  const ScratchFolder scratch;
  scratch.Write("tilecheck.json", "{}");
  const FindingFile file{
      .spec = {.folder = scratch.Path() / "ops/op", .op_type = "Op", .with = {"/sdk"}, .timeout_seconds = 0.5},
      .profile = {.name = "chip", .sections = {{"s", {{"k", "v"}}}}},
      .reproducer = {{.kind = FindingKind::kStateLeak, .message = "m", .location = "a.cpp:3"},
                     {Case{}, Case{.deterministic = 1}}}};
  const auto path = WriteFindingFile(scratch.Path() / "out", file);
  const FindingFile read = ReadFindingFile(path);
  EXPECT_EQ(ReadJsonFile(path)["finding"]["folder"], "ops/op");
  EXPECT_TRUE(std::filesystem::equivalent(read.project_from_file, scratch.Path()));
  EXPECT_TRUE(read.spec == file.spec);
  EXPECT_EQ(read.reproducer.finding.Signature(), file.reproducer.finding.Signature());
  EXPECT_EQ(read.reproducer.cases.at(1).deterministic, 1);
  EXPECT_EQ(read.profile, file.profile);
  EXPECT_EQ(ReadCaseFile(path).cases, read.reproducer.cases);
}

TEST(ParseSeconds, TakesUnitsAndRefusesTheRest) {
  EXPECT_THAT((std::vector{ParseSeconds("90"), ParseSeconds("90s"), ParseSeconds("10m"), ParseSeconds("8h"),
                           ParseSeconds("0.5m"), ParseSeconds("1e2")}),
              ElementsAre(90, 90, 600, 28800, 30, 100));
  for (const char* text : {"", "m", "-1", "nan", "10ms", "1h30m", "10 m"})
    EXPECT_THAT(InputErrorOf([&] { ParseSeconds(text); }), HasSubstr("such as 90, 90s, 10m or 8h")) << text;
  for (const char* text : {"inf", "1e9", "99999d"})
    EXPECT_THAT(InputErrorOf([&] { ParseSeconds(text); }), HasSubstr("at most")) << text;
}

}  // namespace
}  // namespace tilecheck

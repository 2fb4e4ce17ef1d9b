// What tilecheck writes, it reads back unchanged. Values are compared as bytes, because NaN is not equal to itself.
#include "fuzzers/search/corpus/corpus_store.h"
#include "harness/files/case_file.h"
#include "harness/files/profile_json.h"
#include "harness/golden/golden_file.h"
#include "harness/model/binary_codec.h"
#include "harness/model/bind.h"
#include "harness/profiles/load_profile.h"
#include "harness/testing/test_files.h"
#include "tests/parsers/generators.h"
#include "tests/parsers/samples.h"
#include "tools/campaign/store.h"
#include "tools/report/baseline/baseline.h"

namespace tilecheck {
namespace {

Identity AnyIdentity() {
  return {AnyText(), ToString(AnyFinding().kind), AnyText(), AnyText(), AnyText(), AnyText(), AnyBelow(3)};
}

TEST(RoundTrip, CaseFile) {
  ExpectForAll([] {
    const CaseFile file{.op = AnyText(), .cases = {AnyCase()}, .profiles = {{"chip", AnyProfile()}}};
    const std::string text = FormatCaseFile(file);
    RC_LOG(text);
    const CaseFile read = ParseCaseFile(text, "f.json");
    RC_ASSERT(Encode(read.cases) == Encode(file.cases));
    RC_ASSERT(read.op + Encode(read.profiles) == file.op + Encode(file.profiles));
  });
}

TEST(RoundTrip, FindingFile) {
  const ScratchFolder scratch;
  ExpectForAll([&] {
    FindingFile file{
        {.folder = "/ops/op", .op_type = AnyText(), .with = {"/sdk"}, .defines = {AnyText()}, .seed = AnyCount()},
        AnyProfile(),
        {AnyFinding(), {AnyCase()}}};
    const FindingFile read = ReadFindingFile(WriteFindingFile(scratch.Path(), file));
    file.reproducer.finding.file = read.reproducer.finding.file;
    file.reproducer.cases[0].name = read.reproducer.cases.at(0).name;
    file.reproducer.cases[0].profile = "chip";
    RC_ASSERT(Encode(read.reproducer) + Encode(read.profile) == Encode(file.reproducer) + Encode(file.profile));
    RC_ASSERT_FALSE(read.spec != file.spec);
  });
}

TEST(RoundTrip, GoldenMatchesItsPlanAndNoOther) {
  const ScratchFolder scratch;
  ExpectForAll([&] {
    const Case test_case{.name = AnyText()};
    Outcome outcome{.status = Status::kAccepted, .plan = AnyPlan()};
    std::filesystem::remove(scratch.Path() / "g.json");
    GoldenFile recorded(scratch.Path() / "g.json", "Op", "chip");
    recorded.Record(test_case, outcome);
    recorded.Save();
    const GoldenFile read(recorded.Path(), "Op", "chip");
    RC_ASSERT(read.Compare(test_case, outcome).empty());
    // The lowest bit is the first that a detour through a narrower or a floating type would lose.
    const bool was_nan = std::isnan(ToDouble(DecodeFields(outcome.plan)[0].values[0]));
    outcome.plan.data[0] ^= 1;
    outcome.plan.tiling_key ^= 1;
    RC_ASSERT(read.Compare(test_case, outcome).size() == (was_nan ? 1U : 2U));
  });
}

TEST(RoundTrip, Baseline) {
  const ScratchFolder scratch;
  ExpectForAll([&] {
    Baseline baseline = {{AnyText(), AnyIdentity(), AnyText(), AnyText(), {AnyCase()}, AnyText()}};
    baseline[0].cases[0].name = "call-1";
    baseline[0].cases[0].profile.clear();
    baseline[0].failing_cases = {{AnyText()}};
    RC_ASSERT(Encode(ReadBaseline(scratch.Write("b.json", FormatBaseline(baseline)))) == Encode(baseline));
  });
}

TEST(RoundTrip, CampaignState) {
  const ScratchFolder scratch;
  const Store store(scratch.Path());
  ExpectForAll([&] {
    TargetState state{.key = "Op/chip",
                      .op = "Op",
                      .spec = {.folder = "/ops/op"},
                      .profile = AnyProfile(),
                      .revision = AnyCount(),
                      .error = AnyText()};
    state.reach = {AnyCount(),
                   {AnyCount()},
                   AnyCount(),
                   {{AnyText(), AnyCount(), Several(AnyCount)}},
                   {{AnyCount(), AnyCount(), AnyCount()}},
                   Several(AnyText)};
    state.history = {{AnyCount(), static_cast<double>(AnyBelow(100000)) / 7, AnyCount(), AnyCount(), 1, 2}};
    state.corpus = {AnyCase()};
    state.findings = {{{.identity = AnyIdentity(),
                        .finding = AnyFinding(),
                        .folder = "/ops/op",
                        .profiles = {"chip"},
                        .smallest_case = AnyText(),
                        .excerpt = {AnyCount(), Several(AnyText)},
                        .cases = {Case{}}},
                       AnyCount()}};
    store.Save(state);
    const auto stored = [](const TargetState& target) {
      return Encode(target.revision) + target.error + Encode(target.reach) + Encode(target.history) +
             Encode(target.corpus) + Encode(target.findings.at(0).tracked) + Encode(target.findings[0].first_run);
    };
    RC_ASSERT(stored(store.Load(state)) == stored(state));
    const RunRecord run{AnyCount(), AnyBool()};
    store.WriteRun(run);
    RC_ASSERT_FALSE(store.ReadRun().run != run.run || store.ReadRun().finished != run.finished);
  });
}

TEST(RoundTrip, Corpus) {
  const OpSignature signature = SampleSignature();
  ExpectForAll([&] {
    const ScratchFolder scratch;
    std::vector<Case> cases = {AsSeed(Bind(AnyCase(), signature))};
    cases[0].generated = true;
    CorpusStore(scratch.Path(), signature, "chip").Add(cases);
    RC_ASSERT(Encode(CorpusStore(scratch.Path(), signature, "chip").Cases()) == Encode(cases));
  });
}

TEST(RoundTrip, ProfileJson) {
  const ScratchFolder scratch;
  ExpectForAll([&] {
    PlatformProfile profile = AnyProfile();
    profile.core_type = AnyOf({"", "AiCore", "VectorCore"});
    Json json = ProfileToJson(profile);
    json["version"] = kProfileVersion;
    RC_ASSERT(Encode(LoadProfile(scratch.Write("chip.json", FormatJson(json)))) == Encode(profile));
  });
}

TEST(RoundTrip, BinaryCodecWhichTakesNoShorterInput) {
  Case reused;
  ExpectForAll([&] {
    const Case test_case = AnyCase();
    const std::string bytes = Encode(test_case);
    DecodeInto(bytes, reused);
    RC_ASSERT(FormatCaseFile({.cases = {reused}}) == FormatCaseFile({.cases = {test_case}}));
    RC_ASSERT_THROWS_AS(Decode<Case>(bytes.substr(0, AnyBelow(bytes.size()))), HarnessError);
  });
}

}  // namespace
}  // namespace tilecheck

// Each check against its faulty fixture and the correct twin, and operators that attack the process they run in.
#include <algorithm>
#include <set>

#include "harness/model/finding.h"
#include "harness/model/names.h"
#include "tests/cli.h"
#include "tests/planted_operator.h"

namespace tilecheck {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

CliResult RunFixture(const std::string& op_type, const std::vector<std::string>& cases,
                     const std::string& timeout = "10") {
  std::vector<std::string> arguments = {
      "run", "tests/fixtures/faulty", "--op-type", op_type, "--timeout", timeout, "--memory", "512", "--json"};
  for (const std::string& name : cases) arguments.insert(arguments.end(), {"--case", name});
  return Tilecheck(arguments);
}

std::set<std::string> KindsOf(const Json& result) {
  std::set<std::string> kinds;
  for (const Json& finding : result["findings"]) kinds.insert(finding["kind"].get<std::string>());
  return kinds;
}

struct Twins {
  FindingKind kind;
  Severity severity;
  bool depends_on_input = true;
  bool has_own_line = false;  ///< Whether the finding points at the faulty line of the fixture.
};

std::string TypeName(FindingKind kind) {
  std::string name;
  for (const std::string& word : Split(ToString(kind), '-'))
    name += static_cast<char>(std::toupper(word[0])) + word.substr(1);
  return name;
}

using enum FindingKind;
using enum Severity;

// `dtype-never-accepted` and `property` are tested by fuzzing, below.
constexpr Twins kTwins[] = {
    {kDivisionByZero, kError, true, true},
    {kMemory, kError, true, true},
    {kNull, kError, true, true},
    {kOverflow, kError, true, true},
    {kTruncation, kError, true, true},
    {kCrash, kError, true, true},
    {kHang, kError},
    {kBlockDim, kError},
    {kScheduleMode, kError},
    {kWorkspace, kError},
    {kDataSize, kError},
    {kLocalMemory, kError},
    {kKeyNotInKernel, kError},
    {kStateLeak, kError},
    {kNondeterminism, kError, false},
    {kUnwritten, kWarning},
    {kAttribute, kError, true, true},
    {kUndeclaredData, kError, true, true},
    {kErrorLogged, kWarning, true, true},
    {kZeroDivisor, kWarning, true, true},
    {kScalarRejected, kWarning},
    {kSyncAll, kWarning, false},
};

class Check : public testing::TestWithParam<Twins> {
 protected:
  static CliResult RunTwin(const std::string& suffix) {
    return RunFixture(TypeName(GetParam().kind) + suffix, {"harmless", ToString(GetParam().kind)}, "0.5");
  }
};

TEST_P(Check, CatchesTheFault) {
  const Twins& twins = GetParam();
  const CliResult run = RunTwin("Bad");
  const Json results = run.AsJson()["results"];
  EXPECT_EQ(run.status, twins.severity == kError ? 1 : 0);
  ASSERT_THAT(KindsOf(results[1]), ElementsAre(ToString(twins.kind))) << run.All();
  const Json& finding = results[1]["findings"][0];
  EXPECT_EQ(finding["severity"], ToString(twins.severity));
  if (twins.has_own_line) {
    EXPECT_THAT(finding["location"].get<std::string>(), HasSubstr("twins.h:"));
  }
  EXPECT_EQ(KindsOf(results[0]).empty(), twins.depends_on_input) << run.out;
}

TEST_P(Check, PassesTheTwin) {
  const CliResult run = RunTwin("Good");
  const Json results = run.AsJson()["results"];
  EXPECT_EQ(run.status, 0);
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[0]["status"], "accepted");
  for (const Json& result : results) EXPECT_THAT(KindsOf(result), IsEmpty()) << run.out;
}

INSTANTIATE_TEST_SUITE_P(Each, Check, testing::ValuesIn(kTwins),
                         [](const auto& info) { return TypeName(info.param.kind); });

class Fuzzing : public testing::TestWithParam<FindingKind> {
 protected:
  static std::set<std::string> KindsFound(const std::string& suffix) {
    const ScratchFolder out;
    std::vector<std::string> arguments =
        Split("fuzz tests/fixtures/faulty --no-seeds --runs 5000 --seed 1 --json", ' ');
    arguments.insert(arguments.end(), {"--op-type", TypeName(GetParam()) + suffix, "--out", out.Path()});
    if (GetParam() == kProperty)
      arguments.insert(arguments.end(), {"--properties", "tests/fixtures/faulty/split_rule.cc"});
    return KindsOf(Tilecheck(arguments).AsJson());
  }
};

TEST_P(Fuzzing, FindsTheFaultWithoutSeedsAndNothingInTheTwin) {
  EXPECT_THAT(KindsFound("Bad"), ElementsAre(ToString(GetParam())));
  EXPECT_THAT(KindsFound("Good"), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Each, Fuzzing,
                         testing::Values(kDtypeNeverAccepted, kMemory, kTruncation, kKeyNotInKernel, kStateLeak,
                                         kProperty),
                         [](const auto& info) { return TypeName(info.param); });

struct Misbehaviour {
  const char* op_type;
  const char* status;
  const char* kind;  ///< Null if there is no finding.
  const char* message;
};

constexpr Misbehaviour kMisbehaviours[] = {
    {"StackOverflow", "crashed", "crash", "stack"},
    {"CallsExit", "crashed", "crash", "exit"},
    {"Throws", "crashed", "crash", "thirteen columns"},
    {"Leaks", "accepted", "memory", "4096"},
    {"AllocatesForever", "crashed", "memory", "memory"},
    {"WritesPastBuffer", "crashed", "memory", "overflow"},
    {"FloodsOutput", "accepted", nullptr, ""},
    {"OverwritesStack", "crashed", "memory", "overwrote its own stack"},
};

class Misbehaving : public testing::TestWithParam<Misbehaviour> {};

TEST_P(Misbehaving, GivesANamedOutcomeAndTheOtherCasesStillRun) {
  const Misbehaviour& expected = GetParam();
  const CliResult run = RunFixture(expected.op_type, {"harmless", "unlucky", "harmless_again"});
  const Json results = run.AsJson()["results"];
  ASSERT_EQ(results.size(), 3);
  for (const size_t i : {0, 2}) {
    EXPECT_EQ(results[i]["status"], "accepted");
    EXPECT_THAT(KindsOf(results[i]), IsEmpty());
  }
  EXPECT_EQ(results[1]["status"], expected.status);
  EXPECT_LT(run.All().size(), 100000);
  if (expected.kind == nullptr) {
    EXPECT_THAT(KindsOf(results[1]), IsEmpty());
    return;
  }
  ASSERT_THAT(KindsOf(results[1]), ElementsAre(expected.kind)) << run.out;
  EXPECT_THAT(results[1]["findings"][0]["message"].get<std::string>(), HasSubstr(expected.message));
}

// The unlucky case between two harmless ones.
std::filesystem::path UnluckyCases(const ScratchFolder& scratch) {
  Json json = ReadJsonFile(SourcePath("tests/fixtures/faulty/cases.json"));
  std::erase_if(json["cases"].get_ref<Json::array_t&>(), [](const Json& test_case) {
    return test_case["name"] != "unlucky" && !test_case["name"].get<std::string>().starts_with("harmless");
  });
  return scratch.Write("cases.json", json.dump());
}

std::set<std::string> KindsExpected(const Misbehaviour& expected) {
  return expected.kind == nullptr ? std::set<std::string>() : std::set<std::string>{expected.kind};
}

TEST_P(Misbehaving, FailsOnlyItsOwnCaseOfTheGate) {
  const ScratchFolder scratch;
  const CliResult run = Tilecheck({"check", "tests/fixtures/faulty", "--op-type", GetParam().op_type, "--memory", "512",
                                   "--cases", UnluckyCases(scratch), "--golden", scratch.Path(), "--update", "--json"});
  const Json results = run.AsJson()["operators"][0]["results"];
  ASSERT_EQ(results.size(), 3) << run.All();
  EXPECT_EQ(results[0]["passed"], true);
  EXPECT_EQ(results[1]["passed"], GetParam().status != std::string("crashed"));
  EXPECT_EQ(KindsOf(results[1]), KindsExpected(GetParam()));
  EXPECT_EQ(results[2]["passed"], true);
}

TEST_P(Misbehaving, IsFoundByTheFuzzerWhichUsesUpItsBudget) {
  const ScratchFolder scratch;
  const CliResult run = Tilecheck({"fuzz", "tests/fixtures/faulty", "--op-type", GetParam().op_type, "--memory", "512",
                                   "--no-seeds", "--cases", UnluckyCases(scratch), "--runs", "200", "--seed", "1",
                                   "--out", scratch.Path() / "out", "--json"});
  EXPECT_EQ(run.AsJson()["executions"], 200);
  EXPECT_EQ(KindsOf(run.AsJson()), KindsExpected(GetParam())) << run.All();
  EXPECT_LT(run.All().size(), 100000);
}

INSTANTIATE_TEST_SUITE_P(Each, Misbehaving, testing::ValuesIn(kMisbehaviours),
                         [](const auto& info) { return std::string(info.param.op_type); });

TEST(RandomSeed, IsAWarningThatNamesTheField) {
  const CliResult run = RunFixture("RandomSeed", {"harmless", "harmless_again"});
  const Json result = run.AsJson()["results"][0];
  EXPECT_EQ(run.status, 0);
  ASSERT_THAT(KindsOf(result), ElementsAre("nondeterminism"));
  EXPECT_THAT(result["findings"][0]["message"].get<std::string>(), HasSubstr("note"));
}

TEST(StaticInitialiser, ThatCrashesEndsTheRunWithItsOutput) {
  const CliResult run = Tilecheck({"run", "tests/fixtures/static_crash"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.err, HasSubstr("the table of core counts is missing"));
}

TEST(StaticInitialiser, ThatCrashesIsNamedAndTheNextOperatorIsStillChecked) {
  const ScratchFolder tree;
  std::filesystem::copy(SourcePath("tests/fixtures/static_crash"), tree.Path() / "a",
                        std::filesystem::copy_options::recursive);
  tree.Write("b/op_host/sound.cpp", PlantedOperator("Sound", kHarmlessLine));
  tree.Write("b/cases.json", kPlantedCases);
  const CliResult run = Tilecheck({"check", tree.Path(), "--update", "--jobs", "1", "--json"});
  const Json operators = run.AsJson()["operators"];
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(operators[0]["error"].get<std::string>(), HasSubstr("crashed in a static initialiser"));
  EXPECT_EQ(operators[1]["passed"], true) << run.All();
}

}  // namespace
}  // namespace tilecheck

// Properties under `check` and `fuzz`, and `diff`.
#include <map>

#include "tests/scale_copy.h"

namespace tilecheck {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr const char* kPreamble = "#include <tilecheck/property.h>\nusing namespace tilecheck;\n";

TEST(Properties, FailShrinkAndReplayOrGiveUpWithAdvice) {
  const ScaleCopy op;
  op.Edit("auto* data =", "if (elements > 2000000) cores /= elements % 2;\n  auto* data =");
  op.Write("properties.cpp", std::string(kPreamble) + R"(
    #include "op_kernel/scale_tiling_data.h"
    const Domain kSmall = Domain().Input("x", {Between(1, 40000)});
    TILECHECK_PROPERTY(Holds, kSmall) { TILECHECK_EXPECT(call.As<ScaleTilingData>().per_core == call["per_core"]); }
    TILECHECK_PROPERTY(Fails, kSmall) { TILECHECK_EXPECT(call.BlockDim() < 5); }
    TILECHECK_PROPERTY(OnOneChip, kSmall.Profiles({"910B4"})) { TILECHECK_EXPECT(call.VectorCores() == 40); }
    TILECHECK_PROPERTY(Misspelt, kSmall) { ExpectAligned(call, call["tiel"]); }
    TILECHECK_PROPERTY(Crashes, Domain().Input("x", {Between(1000000, 9000000)})) { ExpectAligned(call, call["tile"]); }
    TILECHECK_PROPERTY(Starved, kSmall.Where([](const Inputs& in) { return in.Elements("x") == 31337; })) { ExpectAligned(call, 1); }
    TILECHECK_ACCEPTS(TakesEmpty, Domain().Input("x", {Between(0, 9), 3}));
    TILECHECK_REJECTS(RefusesEmpty, Domain().Input("x", {Between(1, 9), 0}));
  )");
  const CliResult run = op.Run({"check", ".", "--runs", "200", "--seed", "7", "--out", "found", "--json"});
  ASSERT_EQ(run.status, 1) << run.All();
  std::map<std::string, Json> results;
  const Json report = run.AsJson();
  for (const Json& result : report["operators"][0]["results"]) results[result["name"]] = result;
  for (const char* name : {"Holds", "OnOneChip", "RefusesEmpty"}) EXPECT_EQ(results[name]["passed"], true) << name;
  EXPECT_EQ(results["OnOneChip"]["profile"], "Ascend910B4");
  const auto details = [&](const char* name) { return results[name].value("details", ""); };
  EXPECT_THAT(details("Fails"), AllOf(HasSubstr("x=float16[4097] "), HasSubstr("--seed 7")));
  EXPECT_THAT(details("TakesEmpty"), HasSubstr("x=float16[0, 3]"));
  EXPECT_THAT(details("Starved"), AllOf(HasSubstr("gave up"), HasSubstr("not with Where")));
  EXPECT_THAT(results["Misspelt"]["findings"][0]["message"], HasSubstr("unknown field \"tiel\""));
  EXPECT_EQ(results["Crashes"]["findings"][0]["kind"], "division-by-zero");
  EXPECT_THAT(details("Crashes"), HasSubstr("x=float16[20000"));
  for (const char* name : {"Fails", "Crashes"})
    EXPECT_EQ(op.Run({"replay", results[name]["findings"][0]["file"]}).status, 1) << name;
}

TEST(Properties, TheFuzzerRunsThemAndALegalDomainDecidesWhatGates) {
  const ScaleCopy op;
  const std::string split =
      std::string(kPreamble) +
      R"(TILECHECK_PROPERTY(Split) { ExpectSplit(call, call.Elements("x"), call["per_core"], call["last_core"]); })";
  const std::vector<std::string> fuzz = {"fuzz",  ".",   "--runs", "5000",         "--seed",   "1",
                                         "--out", "out", "--json", "--properties", "rules.cpp"};
  op.Write("rules.cpp", split);
  const CliResult unbounded = op.Run(fuzz);
  ASSERT_EQ(unbounded.status, 1) << unbounded.All();
  const Json finding = unbounded.AsJson()["findings"][0];
  EXPECT_EQ(finding["kind"], "property");
  EXPECT_EQ(op.Run({"replay", finding["file"]}).status, 1);

  op.Write("rules.cpp", split + "\nTILECHECK_LEGAL(Small, Domain().Input(\"x\", {Between(1, 48), Between(1, 1024)}));");
  const CliResult bounded = op.Run(fuzz);
  EXPECT_EQ(bounded.status, 0) << bounded.All();
  EXPECT_GT(bounded.AsJson()["accepted"], 100);
}

TEST(Diff, TellsARefactoringFromAChangeAcrossRevisionsAndProfiles) {
  const ScaleCopy op;
  for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
           {"git", "init", "-q"},
           {"git", "add", "."},
           {"git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "First"}}) {
    ASSERT_TRUE(RunCommand({.arguments = command, .folder = op.Folder()}).termination.Succeeded());
  }
  op.Edit("(value + divisor - 1) / divisor", "(value - 1) / divisor + 1");
  const CliResult same = op.Run({"diff", ".", "--base", "HEAD", "--runs", "300"});
  EXPECT_EQ(same.status, 0) << same.All();
  EXPECT_THAT(same.out, HasSubstr("no difference"));

  op.Edit("? 1 : 2", "&& elements < 5000 ? 1 : 2");
  const CliResult changed = op.Run({"diff", ".", "--base", "HEAD", "--runs", "300", "--json"});
  EXPECT_EQ(changed.status, 1);
  const Json differences = changed.AsJson()["differences"];
  ASSERT_EQ(differences.size(), 1U) << changed.out;
  EXPECT_EQ(differences[0]["fields"], Json::parse(R"([{"field": "tiling_key", "before": "1", "after": "2"}])"));
  int64_t elements = 1;
  for (const Json& dim : differences[0]["case"]["inputs"]["x"]["shape"]) elements *= dim.get<int64_t>();
  EXPECT_THAT(elements, AllOf(testing::Ge(5000), testing::Lt(6000)));

  EXPECT_THAT(op.Run({"diff", ".", "--base-profile", "910B1", "--profile", "910B4", "--runs", "300"}).out,
              HasSubstr("block_dim: "));
  EXPECT_EQ(op.Run({"diff", ".", "--base", "no-such-revision"}).status, 2);
}

}  // namespace
}  // namespace tilecheck

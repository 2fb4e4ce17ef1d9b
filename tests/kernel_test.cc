// The kernel check from end to end, with the built-in AscendC core.
#include <gmock/gmock.h>

#include <set>

#include "harness/files/scratch_folder.h"
#include "harness/files/text_file.h"
#include "tests/cli.h"

namespace tilecheck {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kWrongPlans = "tests/fixtures/wrong_plans";
constexpr const char* kAddCustom = "docs/examples/add_custom";

Json CaseWith(const std::string& mistake, int64_t elements) {
  return {{"name", mistake + " " + std::to_string(elements)},
          {"inputs", {{"x", {{"shape", {elements}}, {"dtype", "float32"}}}}},
          {"attrs", {{"mistake", mistake}}}};
}

CliResult RunWrongPlans(const Json& cases, const std::vector<std::string>& flags = {"--json"}) {
  const ScratchFolder scratch;
  std::vector<std::string> arguments = {"run", kWrongPlans, "--cases",
                                        scratch.Write("cases.json", Json{{"version", 1}, {"cases", cases}}.dump())};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return Tilecheck(arguments);
}

TEST(Kernel, EachMistakeIsFoundAndItsCorrectTwinIsClean) {
  struct Twin {
    const char* mistake;
    const char* kind;
    const char* message;
  };
  const Twin twins[] = {
      {"one buffer is counted", "kernel-capacity", "The buffer is tiles"},
      {"the last core takes a share more", "kernel-bounds", "core 3 reads bytes 2976 to 5004 of x"},
      {"the buffers are smaller than a tile", "kernel-bounds", "its buffer of 256 bytes"},
      {"the workspace is a slot short", "kernel-bounds", "core 3 writes bytes 16777600 to 16777728 of the workspace"},
      {"the tail is dropped", "kernel-unwritten", "of y (elements 992 to 1003)"},
      {"the steps in the output are short", "kernel-overlap", "cores 0 and 1 both write bytes 928 to 992 of y"},
      {"an offset is not in blocks", "kernel-alignment", "must start at a multiple of 32"},
      {"a tail is copied as blocks", "kernel-alignment", "(elements 1000 to 1003) are never written"},
      {"an idle core is launched", "kernel-deadlock", "core 4 ends after reaching 0"},
      {"there is one buffer", "kernel-deadlock", "none that is free"},
      {"the tile is empty", "kernel-crash", "divides by zero"},
      {"the bias is taken for granted", "kernel-crash", "null pointer"},
  };
  Json cases = Json::array();
  for (const Twin& twin : twins) cases.push_back(CaseWith(twin.mistake, 1003));
  const CliResult wrong = RunWrongPlans(cases);
  EXPECT_EQ(wrong.status, 1) << wrong.err;
  const Json results = wrong.AsJson()["results"];
  for (size_t i = 0; i < std::size(twins); ++i) {
    SCOPED_TRACE(twins[i].mistake);
    const Json& finding = results[i].at("findings").at(0);
    EXPECT_EQ(finding["kind"], twins[i].kind);
    EXPECT_EQ(finding["severity"], "error");
    EXPECT_THAT(finding["message"].get<std::string>(), HasSubstr(twins[i].message));
    EXPECT_THAT(finding["message"].get<std::string>(), HasSubstr("core_step=248"));
    EXPECT_THAT(finding["location"].get<std::string>(), HasSubstr("op_kernel/wrong_plans.cpp:"));
  }

  const CliResult right = RunWrongPlans({CaseWith("none", 1003), CaseWith("none", int64_t{1} << 32)});
  EXPECT_EQ(right.status, 0) << right.All();
  const Json right_results = right.AsJson()["results"];
  for (const Json& result : right_results) {
    EXPECT_EQ(result["findings"], Json::array());
    EXPECT_EQ(result["kernel"]["status"], "ran");
    EXPECT_EQ(result["kernel"]["ub_peak_bytes"], 196352);
  }
  EXPECT_EQ(right_results[1]["kernel"]["cores"][3]["bytes_read"], int64_t{1} << 32);
}

TEST(Kernel, CanBeTurnedOffOrRequired) {
  const CliResult off = Tilecheck({"run", kAddCustom, "--no-kernel"});
  EXPECT_EQ(off.status, 0) << off.All();
  EXPECT_THAT(off.out, Not(HasSubstr("kernel")));
  EXPECT_EQ(Tilecheck({"run", kAddCustom, "--no-kernel", "--require-kernel"}).status, 2);

  const CliResult other_chip = Tilecheck({"run", kAddCustom, "--profile", "Ascend910A"});
  EXPECT_EQ(other_chip.status, 0) << other_chip.All();
  EXPECT_THAT(other_chip.All(), HasSubstr("are modelled; choose one with --profile"));
  EXPECT_EQ(Tilecheck({"run", kAddCustom, "--profile", "Ascend910A", "--require-kernel"}).status, 3);
}

TEST(Kernel, ShowsTheMemoriesAndTheWorkOfAMixedKernel) {
  const ScratchFolder scratch;
  const CliResult run = Tilecheck({"run", "cases/blocked_matmul", "--case", "split_k", "--require-kernel", "--json",
                                   "--picture", scratch.Path() / "plan.svg"});
  ASSERT_EQ(run.status, 0) << run.All();
  const Json kernel = run.AsJson()["results"][0]["kernel"];
  EXPECT_EQ(kernel["status"], "ran");
  uint64_t multiply_adds = 0;
  uint64_t written_by_vector_cores = 0;
  for (const Json& core : kernel["cores"]) {
    multiply_adds += core.value("multiply_adds", uint64_t{0});
    if (core["kind"] == "vector") written_by_vector_cores += core["bytes_written"].get<uint64_t>();
  }
  EXPECT_EQ(multiply_adds, 16 * 65536 * 64);
  EXPECT_EQ(written_by_vector_cores, 16 * 64 * 2);
  EXPECT_THAT(ReadFile(scratch.Path() / "plan.svg"), HasSubstr("L0C"));
}

TEST(Kernel, DrawsThePlanWithItsFault) {
  const ScratchFolder scratch;
  const CliResult run = Tilecheck({"run", kAddCustom, "--picture", scratch.Path() / "plan.svg"});
  EXPECT_EQ(run.status, 1) << run.All();
  EXPECT_THAT(run.out, HasSubstr("49152 of 196608 bytes of UB"));
  const std::string picture = ReadFile(scratch.Path() / "plan.svg");
  for (const char* part :
       {"core 7 writes: bytes 14336 to 16384", "kernel-unwritten: bytes 16384 to 16390", "z_queue_"}) {
    EXPECT_THAT(picture, HasSubstr(part));
  }
}

TEST(Kernel, FuzzingFindsAWrongPlanThatReplays) {
  const ScratchFolder scratch;
  const CliResult fuzz =
      Tilecheck({"fuzz", kAddCustom, "--no-seeds", "--runs", "2000", "--seed", "1", "--out", scratch.Path(), "--json"});
  EXPECT_EQ(fuzz.status, 1) << fuzz.All();
  const Json report = fuzz.AsJson();
  EXPECT_GT(report["kernel"]["ran"], 10);
  const Json& findings = report["findings"];
  const auto found = std::find_if(findings.begin(), findings.end(),
                                  [](const Json& finding) { return finding["kind"] == "kernel-unwritten"; });
  ASSERT_NE(found, findings.end()) << fuzz.out;
  EXPECT_EQ((*found)["severity"], "error");
  const std::string file = (*found)["file"];
  EXPECT_EQ(Tilecheck({"replay", file}).status, 1);
  EXPECT_EQ(Tilecheck({"replay", file, "--no-kernel"}).status, 3);
}

// A copy of the example whose files are too old to be still being written, with one piece of text replaced.
void CopyAddCustom(const ScratchFolder& to, const std::string& text, const std::string& replacement) {
  for (const char* name :
       {"cases.json", "op_host/add_custom.cpp", "op_host/add_custom_tiling.h", "op_kernel/add_custom.cpp"}) {
    std::string source = ReadFile(SourcePath(kAddCustom) / name);
    if (const size_t at = source.find(text); at != std::string::npos) source.replace(at, text.size(), replacement);
    last_write_time(to.Write(name, source), std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
  }
}

TEST(Kernel, AChangeToAnyFileThatItReadsIsSeen) {
  const ScratchFolder op;
  const ScratchFolder elsewhere;
  CopyAddCustom(op, "constexpr int32_t kBuffers = 2;",
                "#include \"" + (elsewhere.Path() / "buffers.inc").string() + "\"");
  for (const int buffers : {1, 2}) {
    const auto file = elsewhere.Write("buffers.inc", "constexpr int32_t kBuffers = " + std::to_string(buffers) + ";");
    last_write_time(file, std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    for (int run = 0; run < 2; ++run)
      EXPECT_EQ(Tilecheck({"run", op.Path(), "--json"}).AsJson()["results"][0]["kernel"]["ub_peak_bytes"],
                24576 * buffers);
  }
}

TEST(Kernel, TheFaultsOfOneWrongNumberAreOneGroupWithAPicture) {
  const ScratchFolder op;
  CopyAddCustom(op, "set_per_core(elements / cores)", "set_per_core(elements / cores + 100)");
  const Json report =
      Tilecheck({"fuzz", ".", "--runs", "2000", "--seed", "1", "--out", "out", "--html", "page.html", "--json"},
                op.Path())
          .AsJson();
  const Json& findings = report["findings"];
  EXPECT_EQ(std::ranges::count(findings, true, [](const Json& finding) { return finding["gates"].get<bool>(); }), 3);
  EXPECT_EQ(report["groups"]["new"], 1);
  EXPECT_THAT(ReadFile(op.Path() / "page.html"),
              testing::AllOf(HasSubstr("data:image/svg+xml,"), HasSubstr("plans ran exactly")));
}

TEST(Kernel, OneThatWritesNothingFails) {
  const ScratchFolder op;
  CopyAddCustom(op, "", "");
  op.Write(
      "op_kernel/add_custom.cpp",
      "extern \"C\" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z, GM_ADDR w, GM_ADDR t) {}");
  const CliResult result = Tilecheck({"run", op.Path()});
  EXPECT_EQ(result.status, 1) << result.All();
  EXPECT_THAT(result.out, HasSubstr("kernel-unwritten"));
}

TEST(Kernel, AFaultThatNeedsAHugeInputIsGroupedUnderItsSize) {
  const ScratchFolder op;
  CopyAddCustom(op, "set_per_core(elements / cores)",
                "set_per_core(elements >> 31 != 0 ? elements : elements / cores)");
  const Json report =
      Tilecheck({"fuzz", ".", "--runs", "2000", "--seed", "1", "--out", "out", "--json"}, op.Path()).AsJson();
  std::set<std::string> causes;
  for (const Json& finding : report["findings"]) {
    if (finding["kind"] == "kernel-bounds" && finding["gates"] == true)
      causes.insert(finding["cause"].get<std::string>());
  }
  EXPECT_THAT(causes, testing::ElementsAre("the size of x"));
}

TEST(Kernel, AnAbsentOptionalInputOfAGeneratedCaseIsAQuestion) {
  const ScratchFolder scratch;
  const Json cases = {{"version", 1}, {"cases", {CaseWith("the bias is taken for granted", 1003)}}};
  for (const bool is_real : {false, true}) {
    Json seeds = cases;
    seeds["cases"][0]["generated"] = !is_real;
    const Json report =
        Tilecheck({"fuzz", kWrongPlans, "--cases", scratch.Write("cases.json", seeds.dump()), "--runs", "200", "--seed",
                   "1", "--out", scratch.Path() / (is_real ? "real" : "drawn"), "--json"})
            .AsJson();
    const Json& findings = report["findings"];
    const auto null = std::find_if(findings.begin(), findings.end(),
                                   [](const Json& finding) { return finding["subject"] == "null pointer"; });
    ASSERT_NE(null, findings.end());
    EXPECT_EQ((*null)["verdict"], is_real ? "bug" : "question") << *null;
  }
}

TEST(Kernel, AReadPastADimThatTilingIgnoresIsAQuestion) {
  const ScratchFolder op;
  CopyAddCustom(op,
                "shape.GetShapeSize();\n  if (elements <= 0 || shape != context->GetInputShape(1)->GetStorageShape())",
                "shape.GetDimNum() == 2 && shape[1] < 9999 ? shape[1] * shape[1] : 0;\n  if (elements <= 0)");
  const Json report =
      Tilecheck({"fuzz", ".", "--no-seeds", "--runs", "2000", "--seed", "1", "--out", "out", "--json"}, op.Path())
          .AsJson();
  const Json& findings = report["findings"];
  const auto read = std::find_if(findings.begin(), findings.end(),
                                 [](const Json& finding) { return finding["subject"] == "read outside x"; });
  ASSERT_NE(read, findings.end());
  EXPECT_EQ((*read)["verdict"], "question") << *read;
}

}  // namespace
}  // namespace tilecheck

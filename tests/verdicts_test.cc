// One fault of the host and one of the kernel, of each verdict, through every command and the library.
#include <fmt/format.h>

#include <set>

#include "tests/cli.h"
#include "tools/library/api/tilecheck/operator.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

struct PlantedFault {
  int vector_cores;  // Chooses the fault; see the operator's source.
  const char* verdict;
  int status;
};

void CollectVerdicts(const Json& json, std::set<std::string>& verdicts) {
  if (json.is_object() && json.contains("verdict")) {
    verdicts.insert(json["verdict"].get<std::string>());
    EXPECT_NE(json["group"], "");
    EXPECT_NE(json["rule"], "");
  } else if (json.is_structured()) {
    for (const Json& part : json) CollectVerdicts(part, verdicts);
  }
}

class EveryCommand : public testing::TestWithParam<PlantedFault> {
 protected:
  CliResult Run(std::vector<std::string> arguments) const {
    if (arguments[0] != "replay") arguments.insert(arguments.end(), {operator_, "--profile", profile_});
    return Tilecheck(arguments, scratch_.Path());
  }

  Json Expect(std::vector<std::string> arguments) const {
    SCOPED_TRACE(arguments[0]);
    arguments.emplace_back("--json");
    const CliResult result = Run(arguments);
    EXPECT_EQ(result.status, GetParam().status) << result.All();
    std::set<std::string> verdicts;
    CollectVerdicts(result.AsJson(), verdicts);
    EXPECT_THAT(verdicts, ElementsAre(GetParam().verdict)) << result.All();
    return result.AsJson();
  }

  ScratchFolder scratch_;
  std::string profile_ = fmt::format("Ascend910B1:vector_cores={}", GetParam().vector_cores);
  std::string operator_ = SourcePath("tests/fixtures/verdicts");
};

TEST_P(EveryCommand, GivesTheSameVerdictAndStatus) {
  const std::string verdict = GetParam().verdict;
  Expect({"run"});
  Expect({"check", "--golden", "golden", "--update"});
  Expect({"check", "--golden", "golden", "--fuzz-runs", "300", "--sarif", "out.sarif", "--junit", "out.xml"});
  EXPECT_EQ(ReadJsonFile(scratch_.Path() / "out.sarif")["runs"][0]["results"][0]["properties"]["verdict"], verdict);
  EXPECT_THAT(ReadFile(scratch_.Path() / "out.xml"), HasSubstr(verdict));

  const std::string saved = Expect({"fuzz", "--runs", "300", "--seed", "1", "--out", "found"})["findings"][0]["file"];
  std::set<std::string> in_file;
  CollectVerdicts(ReadJsonFile(scratch_.Path() / saved), in_file);
  EXPECT_THAT(in_file, ElementsAre(verdict));
  Expect({"replay", saved});
  Expect({"diff", "--base-profile", profile_ + ",l2_bytes=1048576", "--runs", "0"});
  for (int night = 1; night <= 2; ++night) {
    const Json report = Expect({"campaign", "--time", "0.1", "--no-coverage", "--jobs", "1", "--out", "nightly"});
    CollectVerdicts(ReadJsonFile(report["findings"][0]["file"].get<std::string>()), in_file);
  }

  Operator op(operator_, {.profile = profile_, .golden = scratch_.Path() / "golden"});
  std::set<std::string> in_library;
  size_t failed = 0;
  for (const Case& test_case : op.Cases()) {
    for (const Finding& finding : op.Run(test_case).findings) in_library.insert(ToString(finding.judgement.verdict));
    failed += op.CheckGolden(test_case).empty() ? 0 : 1;
  }
  EXPECT_THAT(in_library, ElementsAre(verdict));
  EXPECT_EQ(failed, GetParam().status == 0 ? 0 : 1);
}

INSTANTIATE_TEST_SUITE_P(Host, EveryCommand,
                         testing::Values(PlantedFault{1, "bug", 1}, PlantedFault{2, "question", 3},
                                         PlantedFault{3, "missing-check", 0}, PlantedFault{4, "warning", 0}));
INSTANTIATE_TEST_SUITE_P(Kernel, EveryCommand,
                         testing::Values(PlantedFault{5, "bug", 1}, PlantedFault{6, "question", 3},
                                         PlantedFault{7, "missing-check", 0}, PlantedFault{8, "warning", 0}));

TEST(BrokenKernel, IsIncompleteWithTheCompilersErrorInAFolderOfAnyName) {
  const ScratchFolder scratch;
  const fs::path folder = scratch.Path() / "算子";
  fs::copy(SourcePath("tests/fixtures/verdicts"), folder, fs::copy_options::recursive);
  const std::string kernel = ReadFile(folder / "op_kernel/planted.cpp");
  const auto run_with = [&](const std::string& from, const std::string& to) {
    std::string edited = kernel;
    scratch.Write("算子/op_kernel/planted.cpp", edited.replace(edited.find(from), from.size(), to));
    return Tilecheck({"run", "算子", "--case", "bug", "--profile", "Ascend910B1:vector_cores=3"}, scratch.Path());
  };
  const CliResult typo = run_with("data.count != 0", "data.cuont != 0");
  EXPECT_EQ(typo.status, 3);
  EXPECT_THAT(typo.err, HasSubstr("cuont"));
  EXPECT_EQ(run_with("GM_ADDR y,", "GM_ADDR bias, GM_ADDR y,").status, 3);
  const CliResult idle = run_with("data.count != 0", "false");
  EXPECT_EQ(idle.status, 1);
  EXPECT_THAT(idle.out, HasSubstr(" at 算子/op_kernel/planted.cpp:"));
}

}  // namespace
}  // namespace tilecheck

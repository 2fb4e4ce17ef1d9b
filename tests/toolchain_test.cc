// Finding the compiler, `doctor`, the cache's commands, and plans that must not depend on the host's architecture.
#include <future>

#include "harness/isolation/clang.h"
#include "tests/cli.h"
#include "tests/planted_operator.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Toolchain : public testing::Test {
 protected:
  std::string Script(const std::string& name, const std::string& body) const {
    const fs::path script = scratch_.Write(name, "#!/bin/sh\n" + body + "\n");
    fs::permissions(script, fs::perms::owner_all);
    return script;
  }

  static std::map<std::string, Json> PartsOf(const CliResult& doctor) {
    std::map<std::string, Json> parts;
    const Json report = doctor.AsJson();
    for (const Json& part : report["parts"]) parts[part["name"]] = part;
    return parts;
  }

  static CliResult RunSample(std::vector<std::string> environment) {
    return Tilecheck({"run", "cases/slice", "--no-kernel"}, SourcePath(""), std::move(environment));
  }

  ScratchFolder scratch_;
};

TEST_F(Toolchain, TheDoctorTriesEveryWayToBuild) {
  const CliResult doctor = Tilecheck({"doctor", "--json"});
  EXPECT_EQ(doctor.status, 0) << doctor.All();
  const std::map<std::string, Json> parts = PartsOf(doctor);
  for (const char* name : {"run", "kernel", "bench", "fuzz", "gtest", "coverage"})
    EXPECT_EQ(parts.at(name)["state"], "ok");
}

TEST_F(Toolchain, TheDoctorSaysWhatIsMissingAndHowToGetIt) {
  const CliResult doctor = Tilecheck({"doctor", "--json"}, SourcePath(""), {"TILECHECK_CXX=no-such-compiler"});
  EXPECT_EQ(doctor.status, 3);
  const std::map<std::string, Json> parts = PartsOf(doctor);
  EXPECT_THAT(parts.at("clang")["detail"].get<std::string>(), HasSubstr("no-such-compiler, which is not a program"));
  EXPECT_EQ(parts.at("clang")["fix"], "unset TILECHECK_CXX");
  EXPECT_EQ(parts.at("fuzz")["state"], "not tried");
  EXPECT_EQ(parts.at("g++")["state"], "ok");
}

TEST_F(Toolchain, AFaultOfTheToolchainIsNotTheOperators) {
  const std::vector<std::pair<std::string, std::string>> compilers = {
      {"echo 'clang version 14.0.6'", "clang 14; it must be clang 17 or later"},
      {"echo 'g++ 12'", "not clang"},
      {"exec " + ShellQuote(FindClang().program) + " \"$@\" -nostdinc++", "own headers do not compile"},
      {"exec " + ShellQuote(FindClang().program) + " \"$@\" -Wl,-lno_such_library", "the linker failed"}};
  for (const auto& [body, message] : compilers) {
    const CliResult run = RunSample({"TILECHECK_CXX=" + Script("compiler", body)});
    EXPECT_EQ(run.status, 3) << body;
    EXPECT_THAT(run.err, AllOf(HasSubstr(message), HasSubstr("tilecheck doctor")));
  }
}

TEST_F(Toolchain, APlanDoesNotDependOnTheHostsArithmetic) {
  // These are the defaults of aarch64. Fused, the product keeps the bit that rounding it first loses.
  scratch_.Write("op/op_host/tiling.cpp", PlantedOperator("Rounds", R"(
    volatile double near_one = 1 + 0x1p-30;
    volatile char byte = static_cast<char>(200);
    if (byte > 0 || near_one * near_one - (1 + 0x1p-29) != 0) return ge::GRAPH_FAILED;)"));
  const std::string compiler = Script("like-aarch64", "exec " + ShellQuote(FindClang().program) +
                                                          " -funsigned-char -march=native -ffp-contract=on \"$@\"");
  const CliResult fuzz = Tilecheck({"fuzz", "op", "--runs", "300", "--seed", "1", "--out", "out", "--json"},
                                   scratch_.Path(), {"TILECHECK_CXX=" + compiler});
  EXPECT_GT(fuzz.AsJson()["accepted"], 0) << fuzz.err;
}

TEST_F(Toolchain, PruningBesideARunDisturbsNothingAndTheCapIsKept) {
  const std::string cache = "TILECHECK_CACHE=" + (scratch_.Path() / "cache").string();
  const auto bytes = [&] { return Tilecheck({"cache", "info", "--json"}, SourcePath(""), {cache}).AsJson()["bytes"]; };
  auto run = std::async(std::launch::async, [&] { return RunSample({cache, "TILECHECK_CACHE_MAX_MIB=1"}); });
  while (run.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    EXPECT_EQ(Tilecheck({"cache", "prune", "--max-size", "0"}, SourcePath(""), {cache}).status, 0);
  }
  const CliResult beside = run.get();
  EXPECT_EQ(beside.status, 0) << beside.err;
  EXPECT_LE(bytes(), 1 << 20);

  EXPECT_EQ(RunSample({cache}).out, beside.out);
  EXPECT_GT(bytes(), 1 << 20);
  EXPECT_THAT(RunSample({cache}).err, Not(HasSubstr("compiling")));
  Tilecheck({"cache", "prune", "--max-size", "0"}, SourcePath(""), {cache});
  EXPECT_EQ(bytes(), 0);
  EXPECT_EQ(RunSample({cache, "TILECHECK_CACHE_MAX_MIB=lots"}).status, 2);
}

}  // namespace
}  // namespace tilecheck

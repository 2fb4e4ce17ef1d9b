// What it costs to build a real operator, and to find that nothing needs building.
#include <cstdlib>

#include "tools/app/session/chip_choice.h"
#include "tools/build/host/toolchain.h"
#include "tools/dev/benchmarks/comparison.h"
#include "tools/dev/benchmarks/measured_command.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// Only compiling: the baseline neither searches nor links.
double CompileWithRealHeaders(const BuildRequest& request, const BuiltOperator& built, const ScratchFolder& scratch) {
  double seconds = 0;
  for (const fs::path& source : built.inputs) {
    if (!IsSourceName(source)) continue;
    const bool tiles = std::ranges::count(built.tiling_sources, source) != 0;
    Recipe recipe = RecipeFor(request.flavour, tiles ? Role::kTiling : Role::kSignature);
    for (const Arguments& more : {recipe.source_only, benchmark_options.real_headers}) Append(recipe.command, more);
    Append(recipe.command, {"-c", source, "-o", scratch.Path() / "real.o"});
    CommandResult result;
    seconds += SecondsOf([&] { result = RunCommand({.arguments = recipe.command}); });
    if (!result.termination.Succeeded()) throw InputError("the -I folders do not suffice:\n" + result.err);
  }
  return seconds;
}

void ForgetBuilds(const fs::path& cache) {
  for (const char* folder : {"objects", "programs", "trees"}) fs::remove_all(cache / folder);
}

// "first" starts from an empty cache. "cold" finds only the precompiled headers, which all operators share.
void Building(benchmark::State& state) {
  const BenchmarkOptions& options = benchmark_options;
  if (options.folder.empty() || options.cases.empty() || options.real_headers.empty()) {
    return state.SkipWithError("needs --operator=DIR, --cases=FILE and the real headers' -I folders");
  }
  const ScratchFolder scratch;
  setenv("TILECHECK_CACHE", (scratch.Path() / "cache").c_str(), 1);
  const OperatorFiles files({.folder = options.folder, .with = options.with});
  const BuildRequest request{.folder = options.folder, .profile = ChooseChips(files).chips[0]};
  BuiltOperator built;
  const auto build = [&] { built = Builder({.with = files.HowToBuild().with, .jobs = 1}).Build(request); };
  Command check = TilecheckCommand({"check", options.folder, "--cases", options.cases, "--profile",
                                    request.profile.name, "--golden", scratch.Path() / "golden", "--update"},
                                   scratch);
  for (const std::string& tree : options.with) Append(check.arguments, {"--with", tree});
  for ([[maybe_unused]] auto iteration : state) {
    const double first = SecondsOf(build);
    ForgetBuilds(scratch.Path() / "cache");
    const double cold = SecondsOf(build);
    const double real = CompileWithRealHeaders(request, built, scratch);
    MeasureCommand(check);
    std::erase(check.arguments, "--update");
    constexpr int kChecks = 5;
    double unchanged = 0;
    for (int i = 0; i < kChecks; ++i) unchanged += MeasureCommand(check).seconds / kChecks;
    ReportRatio(state, "first", first, real);
    ReportRatio(state, "cold", cold, real);
    ReportRatio(state, "check", unchanged, cold);
  }
}
BENCHMARK(Building)->Iterations(1);

struct Waits {
  double first_verdict = 0;  // With the kernel, from an empty cache.
  double unchanged = 0;
};

Waits WaitsOf(const fs::path& program) {
  const BenchmarkOptions& options = benchmark_options;
  const ScratchFolder scratch;
  Command check = TilecheckCommand({"check", options.folder, "--cases", options.cases, "--require-kernel", "--golden",
                                    scratch.Path() / "golden", "--update"},
                                   scratch);
  if (!program.empty()) check.arguments[0] = program;
  for (const std::string& tree : options.with) Append(check.arguments, {"--with", tree});
  Waits waits{.first_verdict = MeasureCommand(check).seconds};
  std::erase(check.arguments, "--update");
  MeasureCommand(check);
  constexpr int kChecks = 9;
  for (int i = 0; i < kChecks; ++i) waits.unchanged += MeasureCommand(check).seconds / kChecks;
  return waits;
}

// What a user waits for, against another build of tilecheck.
void Waiting(benchmark::State& state) {
  if (benchmark_options.folder.empty() || benchmark_options.cases.empty() || benchmark_options.other_program.empty()) {
    return state.SkipWithError("needs --operator=DIR, --cases=FILE and --against=PROGRAM");
  }
  for ([[maybe_unused]] auto iteration : state) {
    const Waits ours = WaitsOf({});
    const Waits other = WaitsOf(benchmark_options.other_program);
    ReportRatio(state, "first_verdict", ours.first_verdict, other.first_verdict);
    ReportRatio(state, "unchanged", ours.unchanged, other.unchanged);
  }
}
BENCHMARK(Waiting)->Iterations(1);

}  // namespace
}  // namespace tilecheck

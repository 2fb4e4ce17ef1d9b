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

}  // namespace
}  // namespace tilecheck

// `tilecheck fuzz`: fuzzes one operator on one core.
#include <fmt/format.h>
#include <unistd.h>

#include <random>

#include "tools/cli/fuzz_summary.h"

namespace tilecheck {
namespace {

constexpr uint64_t kNoSeed = UINT64_MAX;
constexpr double kMaxSeconds = 1e8;
constexpr int kSecondsPerLogLine = 10;

struct FuzzOptions {
  std::string folder;
  std::string out;
  std::vector<std::string> case_files;
  bool no_seeds = false;
  FuzzSettings settings{.seed = kNoSeed};
  CommonOptions common;
};

FuzzSettings SettingsOf(const FuzzOptions& options) {
  FuzzSettings settings = options.settings;
  if (settings.seconds == 0 && settings.runs == 0 && !settings.minimise) {
    throw InputError("say how long to fuzz, with --time SECONDS or --runs N above 0");
  }
  if (!(settings.seconds <= kMaxSeconds)) throw InputError("--time: expected at most 100000000 seconds");
  if (settings.seed == kNoSeed) settings.seed = std::random_device()();
  settings.out = options.out;
  settings.case_files.assign(options.case_files.begin(), options.case_files.end());
  settings.own_seeds = !options.no_seeds;
  return settings;
}

// Before the search, so that its results are not lost to a typing error.
void PrepareFolder(const std::filesystem::path& out) {
  std::error_code error;
  std::filesystem::create_directories(out, error);
  if (!error && access(out.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error) throw InputError(fmt::format("--out {}: {}", out.string(), error.message()));
}

ExitStatus Fuzz(const FuzzOptions& options) {
  FuzzSettings settings = SettingsOf(options);
  OperatorSession session(options.folder, options.common);
  PrepareFolder(settings.out);
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  settings.progress = [on_terminal, ticks = 0](const std::string& profile, const FuzzCounts& counts) mutable {
    if (on_terminal) {
      fmt::print(stderr, "\x1b[K{}\r", FormatProgress(profile, counts));
    } else if (ticks++ % kSecondsPerLogLine == 0) {
      fmt::print(stderr, "{}\n", FormatProgress(profile, counts));
    }
  };
  const FuzzResult result = FuzzOperator(session, settings);
  if (on_terminal) fmt::print(stderr, "\x1b[K");
  fmt::print("{}", options.common.json ? FormatJson(FuzzResultToJson(result)) : FormatFuzzResult(result));
  std::fflush(stdout);
  for (const std::string& note : FuzzNotes(result)) fmt::print(stderr, "note: {}\n", note);
  return result.Status();
}

const SubcommandRegistration kFuzz([] {
  auto options = std::make_shared<FuzzOptions>();
  FuzzSettings& settings = options->settings;
  return Subcommand{
      "fuzz", "Search for inputs that break an operator's tiling",
      "  tilecheck fuzz cases/concat --time 10 --out fuzz/concat\n"
      "  tilecheck fuzz ops/tile --runs 100000 --seed 1 --coverage --out fuzz/tile\n"
      "  tilecheck fuzz ops/tile --minimise --out fuzz/tile",
      options->common.After(
          {{"OP", "The operator's folder", &options->folder, true},
           {"--out", "Folder for the findings and the corpus, which the next run builds on", &options->out, true,
            "DIR"},
           {"--time", "How long to search, without building and triage; the chips share it", &settings.seconds, false,
            "SECONDS"},
           {"--runs", "Stop after this many cases; with --seed, the result repeats", &settings.runs, false, "N"},
           {"--seed", "Seed of the random choices (default: a new one)", &settings.seed, false, "N"},
           {"--cases", "Case file to start from", &options->case_files, false, "FILE"},
           {"--no-seeds", "Do not start from the operator's own case files and TTK tables", &options->no_seeds},
           {"--minimise", "Drop the stored cases that add no coverage; needs no --time", &settings.minimise},
           {"--coverage", "Measure which lines of the tiling sources the corpus runs", &settings.coverage}}),
      [options] { return Fuzz(*options); }};
});

}  // namespace
}  // namespace tilecheck

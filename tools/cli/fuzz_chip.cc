#include "tools/cli/fuzz_chip.h"

#include <algorithm>
#include <condition_variable>
#include <thread>

#include "fuzzers/generation/dictionary.h"
#include "fuzzers/triage/triage.h"
#include "harness/files/scratch_folder.h"
#include "harness/files/text_file.h"
#include "harness/model/binary_codec.h"
#include "tools/worker/jobs.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// While fuzzing, a call that takes longer is only a suspect. Triage gives it the full time.
constexpr std::chrono::milliseconds kSearchTimePerCall{100};

// The operator's own files come first, since the list has a limit.
std::vector<std::string> Dictionary(const OperatorSession& session, const BuiltOperator& built) {
  std::vector<std::string> words;
  for (const fs::path& input : built.inputs) {
    const bool own = input.string().starts_with(session.Folder().path.string() + "/");
    if (own && !input.stem().string().ends_with("_def")) CollectWords(ReadFile(input), words);
  }
  for (const fs::path& source : built.tiling_sources) CollectWords(ReadFile(source), words);
  return words;
}

FuzzReport RunJob(const Instance& instance, FuzzRequest request, const FuzzProgress& progress) {
  const ScratchFolder scratch;
  std::jthread watcher;
  if (progress) {
    request.progress_file = scratch.Write("progress", Encode(FuzzCounts{}));
    watcher = std::jthread([&](const std::stop_token& stop) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any never;
      while (!never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); })) {
        progress(instance.profile.name, Decode<FuzzCounts>(ReadFile(request.progress_file)));
      }
    });
  }
  Target hurried = instance.target;
  hurried.time_per_call = std::min(hurried.time_per_call, kSearchTimePerCall);
  instance.worker->Select(hurried);
  auto report = Decode<FuzzReport>(instance.worker->RunJob(kFuzzJob, Encode(request)));
  instance.worker->Select(instance.target);
  return report;
}

}  // namespace

std::vector<Case> ChipRun::Corpus() const {
  std::vector<Case> cases;
  cases.reserve(report.harvest.corpus.size());
  for (const CorpusEntry& entry : report.harvest.corpus) cases.push_back(entry.test_case);
  return cases;
}

ChipRun FuzzChip(OperatorSession& session, const PlatformProfile& profile, FuzzRequest request,
                 const FuzzProgress& progress) {
  const Instance& instance = session.Open(profile);
  if (!instance.signature.has_op_def && request.seeds.empty()) {
    throw InputError(instance.signature.type + " has no OpDef to generate cases from; give at least one with --cases");
  }
  request.hints.words = Dictionary(session, instance.built);
  request.hints.relations = LearnRelations(*instance.worker, instance.signature, {});
  ChipRun run{.profile = profile.name, .report = RunJob(instance, request, progress), .seeds = request.seeds.size()};
  TriageResult triaged = Triage(*instance.worker, instance.signature, profile, run.report, {});
  run.reproducers = std::move(triaged.reproducers);
  run.unconfirmed = triaged.unconfirmed;
  run.corpus_size = run.report.harvest.corpus.size();
  run.declared_keys = instance.target.kernel.keys
                          ? instance.target.kernel.keys->size()
                          : Decode<std::optional<uint64_t>>(instance.worker->RunJob(kCountKernelsJob, ""));
  return run;
}

void AddLineCoverage(OperatorSession& session, const PlatformProfile& profile, const std::vector<Case>& bound_cases,
                     LineCoverage& coverage) {
  const BuiltOperator built = session.SharedBuilder().Build(
      {.folder = session.Folder().path, .profile = profile, .flavour = Flavour::kCoverage});
  const CoverageCollector collector;
  Limits limits = session.WorkerLimits();
  limits.environment.push_back(collector.Environment());
  {
    Worker worker(built.program, limits);
    worker.Select(session.Open(profile).target);
    // A case that ends the process ends only its batch.
    for (auto next = bound_cases.begin(); next != bound_cases.end();) {
      next += std::max<ptrdiff_t>(std::ssize(worker.RunInOrder({next, bound_cases.end()}, Depth::kQuick)), 1);
    }
  }
  collector.AddTo(coverage, built, session.Folder().root);
}

}  // namespace tilecheck

#include "tools/app/fuzz.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include "fuzzers/search/corpus/corpus_store.h"
#include "harness/files/text_file.h"
#include "harness/isolation/interrupt.h"
#include "harness/model/names.h"
#include "tools/app/corpus_reach.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/seeds.h"
#include "tools/app/selection.h"
#include "tools/app/tracking.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// Suspects are saved until triage is through with them. If it is cut off, the next run starts with them.
fs::path SuspectsFile(const FuzzRun& run, const Instance& instance) {
  return run.out / "suspects" / (SafeFileName(instance.signature.type + "-" + instance.profile.name) + ".json");
}

void SaveSuspects(const fs::path& path, const std::string& type, const Harvest& harvest) {
  CaseFile file{.op = type};
  for (const auto& [fault, suspects] : harvest.suspects) {
    for (const Suspect& suspect : suspects) {
      file.cases.push_back(AsSeed(suspect.test_case));
      file.cases.back().name = fmt::format("suspect-{}", file.cases.size());
    }
  }
  if (!file.cases.empty()) WriteFileAtomically(path, FormatCaseFile(file));
}

ChipSearch SearchAndStore(TestSubject& op, const FuzzRun& run, ChipShare share, OperatorResult& result) {
  const Instance& instance = op.Open(share.chip);
  const CorpusStore store(run.out / "corpus", instance.signature, share.chip.name);
  SearchRequest& request = share.request;
  request.progress = [&](const std::string& line) { op.ItsBackend().ShowHeadway(line); };
  request.out = run.out;
  for (const TrackedFinding& tracked : result.findings) request.known.insert(tracked.finding.Signature());
  // A run that has no time limit gives the same result on any machine.
  if (request.budget.time.count() == 0) request.time_for_builds = std::chrono::hours(24);
  if (run.build_time) request.time_for_builds = *run.build_time;
  request.stored = store.Cases();
  const fs::path suspects = SuspectsFile(run, instance);
  if (fs::exists(suspects)) std::ranges::move(ReadCaseFile(suspects).cases, std::back_inserter(request.stored));
  if (request.budget.time.count() == 0 && request.budget.runs == 0) {
    if (store.Cases().empty())
      throw InputError(fmt::format("--minimise: {} has no corpus for {}", run.out.string(), share.chip.name));
    request.budget.runs = request.stored.size();
  }
  if (store.Outdated() != 0) {
    result.LeaveUntested({Untested::What::kSeed, run.out / "corpus",
                          fmt::format("passed over {} that the operator's signature on {} rules out",
                                      Counted(store.Outdated(), "case"), share.chip.name)});
  }
  std::optional<size_t> stored_in_all;
  request.harvested = [&](const Harvest& harvest) {
    SaveSuspects(suspects, instance.signature.type, harvest);
    std::vector<Case> corpus;
    corpus.reserve(harvest.corpus.size());
    for (const CorpusEntry& entry : harvest.corpus) corpus.push_back(entry.test_case);
    if (!run.minimise) stored_in_all = store.Add(AsGenerated(std::move(corpus)));
  };
  ChipSearch search = SearchChip(op, share.chip, request, result);
  if (run.minimise && search.stored_but_not_run.empty()) {
    store.Replace(search.corpus);
  } else if (run.minimise) {
    stored_in_all = store.Add(search.corpus);
    result.Note("the run ended too soon to minimise the corpus for " + share.chip.name);
  }
  search.figures.corpus = stored_in_all.value_or(search.corpus.size());
  return search;
}

// A fault that several chips show is saved for the one where it matters most.
void SaveFindings(const TestSubject& op, const fs::path& out, OperatorResult& result) {
  for (TrackedFinding& tracked : result.findings) tracked.replay.clear();
  result.findings = MergeProfiles(result.findings);
  for (TrackedFinding& tracked : result.findings)
    SaveFinding(op, ChipOfFinding(op.Chips().chips, tracked), out / "findings", tracked);
}

void DropSuspects(const fs::path& file) {
  std::error_code holds_others;
  fs::remove(file);
  fs::remove(file.parent_path(), holds_others);
}

}  // namespace

void PrepareOutFolder(const fs::path& out) {
  std::error_code error;
  std::filesystem::create_directories(out, error);
  if (!error && access(out.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error) throw InputError(fmt::format("--out {}: {}", out.string(), error.message()));
}

RunReport Fuzz(FuzzRun run, Backend& backend) {
  if (run.budget.time.count() == 0 && run.budget.runs == 0 && !run.minimise)
    throw InputError("say how long to fuzz, with --time SECONDS or --runs N above 0");
  RunReport report = BeginReport(RunReport::Command::kFuzz, run.spec.folder);
  if (!run.spec.seed) run.spec.seed = std::random_device()();
  report.seed = *run.spec.seed;
  TestSubject op(SelectMainType(run.spec, report.not_tested), backend);
  PrepareOutFolder(run.out);
  ReadSeedFiles(op);
  OperatorResult& result = report.operators.emplace_back(BeginResult(op));
  const std::vector<ChipShare> shares = ShareAmongChips(op, report.seed, run.budget, result);
  result.op = result.title = op.Open(shares[0].chip).signature.type;
  ListPassedOverChips(op, result);
  CatchInterrupts();
  LineCoverage coverage;
  for (const ChipShare& share : shares) {
    if (Interrupted()) {
      result.LeaveUntested({Untested::What::kChip, share.chip.name, "the run was interrupted", true});
      continue;
    }
    ChipSearch search = SearchAndStore(op, run, share, result);
    backend.ShowHeadway("");
    std::ranges::move(search.findings, std::back_inserter(result.findings));
    SaveFindings(op, run.out, result);
    if (search.stored_but_not_run.empty() && !search.cut_short) DropSuspects(SuspectsFile(run, op.Open(share.chip)));
    RequireAccepted(search.figures, result);
    if (run.coverage) search.figures.reach.plans = PlansOf(*op.Open(share.chip).worker, search.corpus);
    result.searches.push_back(std::move(search.figures));
    try {
      if (run.coverage && !Interrupted()) AddLineCoverage(op, share.chip, search.corpus, coverage);
    } catch (const HarnessError& error) {
      result.LeaveUntested({Untested::What::kCheck, "line coverage on " + share.chip.name, error.what(), true});
    }
  }
  result.interrupted = Interrupted();
  ListKernelGaps(op, result);
  result.lines = ToSourceCoverage(coverage);
  report.interrupted = Interrupted();
  return report;
}

}  // namespace tilecheck

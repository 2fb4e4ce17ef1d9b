#include "tools/app/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <thread>

#include "fuzzers/triage/triage.h"
#include "harness/contract/relations/relation_text.h"
#include "harness/files/scratch_folder.h"
#include "harness/files/text_file.h"
#include "harness/isolation/interrupt.h"
#include "harness/model/binary_codec.h"
#include "tools/app/chip_judge.h"
#include "tools/app/corpus_reach.h"
#include "tools/app/examine_cases.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/kernel_side.h"
#include "tools/app/long_step.h"
#include "tools/app/low_acceptance.h"
#include "tools/app/search_hints.h"
#include "tools/app/seeds.h"
#include "tools/app/tracking.h"
#include "tools/app/unjudged.h"
#include "tools/report/countdown.h"
#include "tools/report/phrases.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"
#include "tools/runners/worker/jobs.h"

namespace tilecheck {
namespace {

// While fuzzing, a call that takes longer is only a suspect. Triage gives it the full time.
constexpr std::chrono::milliseconds kSearchTimePerCall{100};
constexpr uint64_t kEventsOfASmallPlan = 300'000;

// A search ends with its time or with its runs, whichever is over first.
std::chrono::duration<double> TimeToGo(const FuzzRequest& request, const FuzzCounts& counts,
                                       std::chrono::duration<double> spent) {
  const std::chrono::duration<double> by_time = request.time - spent;
  if (request.runs == 0) return by_time;
  const auto by_runs = spent * (static_cast<double>(request.runs) / static_cast<double>(counts.executions + 1) - 1);
  return request.time.count() == 0 ? by_runs : std::min(by_time, by_runs);
}

FuzzReport RunJob(OperatorPrograms& programs, Instance& instance, FuzzRequest request, const SearchListener& progress) {
  const ScratchFolder scratch;
  std::jthread watcher;
  if (progress) {
    request.progress_file = scratch.Write("progress", Encode(FuzzCounts{}));
    watcher = std::jthread([&](const std::stop_token& stop) {
      const auto start = std::chrono::steady_clock::now();
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any never;
      while (!never.wait_for(lock, stop, std::chrono::seconds(1), [&] { return stop.stop_requested(); })) {
        const auto counts = Decode<FuzzCounts>(ReadFile(request.progress_file));
        progress(fmt::format("{}, {}", FormatProgress(instance.profile.name, counts),
                             FormatTimeLeft(TimeToGo(request, counts, std::chrono::steady_clock::now() - start))));
      }
    });
  }
  auto report = Decode<FuzzReport>(programs.Select(instance, kSearchTimePerCall).RunJob(kFuzzJob, Encode(request)));
  programs.Select(instance);
  return report;
}

// The time of a run, which an interruption ends soon after this has first seen it.
TimeLeft TimeOfRun(const std::optional<SearchDeadline>& deadline) {
  // Time enough to confirm what is quick to confirm, and little enough for a job that is being cancelled.
  static constexpr std::chrono::seconds kTimeAfterInterruption{2};
  using Clock = std::chrono::steady_clock;
  return [deadline, end = std::make_shared<Clock::time_point>(Clock::time_point::max())] {
    const std::chrono::duration<double> left = deadline ? deadline->Left() : EndlessTime();
    if (!Interrupted()) return left;
    *end = std::min(*end, Clock::now() + kTimeAfterInterruption);
    return std::min<std::chrono::duration<double>>(left, *end - Clock::now());
  };
}

// The search gives up as much as half of its time if what follows it would otherwise have too little: the
// kernel's last runs, and triage.
std::chrono::milliseconds TimeToSearch(std::chrono::duration<double> asked, std::chrono::duration<double> left) {
  constexpr std::chrono::seconds kLeastTimeForTriage{8};
  return std::chrono::ceil<std::chrono::milliseconds>(std::clamp(left - kLeastTimeForTriage, asked / 2, asked));
}

TriageResult TriageOnChips(TestSubject& op, const std::vector<PlatformProfile>& chips, const SearchRequest& request,
                           const TimeLeft& time_left, const FuzzReport& report, const KernelHarvest& kernel) {
  std::map<size_t, CaseJudge> judges;
  const auto judge_on = [&](size_t chip) -> const CaseJudge& {
    const auto known = judges.find(chip);
    if (known != judges.end()) return known->second;
    return judges.emplace(chip, JudgeOn(op, chips[chip]).Within(time_left)).first->second;
  };
  return Triage({judge_on, op.Files().Model(), time_left, request.known}, report, kernel.suspects);
}

// A search that accepts nothing at all is incomplete by itself.
void ListBarrenRoutes(const Instance& instance, const FuzzCounts& counts, OperatorResult& result) {
  for (const Route route : instance.signature.calls.routes) {
    const uint64_t bit = uint64_t{1} << static_cast<unsigned>(route);
    if (counts.accepted == 0 || (counts.routes_tried & bit) == 0 || (counts.routes_accepted & bit) != 0) continue;
    result.LeaveUntested({Untested::What::kCheck,
                          fmt::format("the {} route on {}", ToString(route), instance.profile.name),
                          "no case was accepted on this route", instance.signature.calls.chosen});
  }
}

std::vector<PlatformProfile> ChipsThatBuild(TestSubject& op, OperatorResult& result) {
  std::vector<PlatformProfile> built;
  std::vector<Untested> unbuilt;
  std::exception_ptr first_error;
  for (const PlatformProfile& chip : op.Chips().chips) {
    try {
      op.Open(chip);
      built.push_back(chip);
    } catch (const BuildError& error) {
      // An OpDef often names a chip for which the repository holds no tiling. That is a gap only if the user named it.
      const bool has_no_tiling = dynamic_cast<const NoTilingFunction*>(&error) != nullptr;
      if (!first_error || !has_no_tiling) first_error = std::current_exception();
      unbuilt.push_back({Untested::What::kChip, chip.name, error.what(), !has_no_tiling || op.Chips().named_by_user});
    }
  }
  if (built.empty()) std::rethrow_exception(first_error);
  for (const Untested& chip : unbuilt) result.LeaveUntested(chip);
  return built;
}

}  // namespace

ChipSearch SearchChip(TestSubject& op, const PlatformProfile& chip, const SearchRequest& request,
                      OperatorResult& result) {
  if (op.Folder().IsProgram()) {
    throw InputError(op.Folder().path.string() +
                     " is a program with sizes of its own, so there is nothing to fuzz; use `tilecheck check`");
  }
  std::optional<SearchDeadline> deadline = request.deadline;
  if (!deadline && request.budget.time.count() != 0) deadline.emplace(op, request.budget.time);
  const std::vector<Case> seeds = GatherSeeds(op, chip, request.seed, result);
  Instance& instance = op.Open(chip);
  const std::vector<Case> stored = AsGenerated(ThoseThatBind(request.stored, instance.signature));
  FuzzRequest job{.seed = request.seed, .runs = request.budget.runs, .seeds = stored};
  const SearchHints hints = GatherHints(op, instance, seeds);
  job.hints = hints.for_generator;
  job.seeds.insert(job.seeds.end(), seeds.begin(), seeds.end());
  if (!instance.signature.has_op_def && job.seeds.empty())
    throw InputError(instance.signature.type + " has no OpDef to generate cases from; give at least one with --cases");

  // An interruption ends every later search at once, the one for knowledge too. So that one comes first.
  ChipSearch search{.relations = JudgeOn(op, chip).Known().relations};

  if (deadline) job.time = TimeToSearch(request.budget.time, deadline->Left());
  std::vector<PlatformProfile> chips = {chip};
  if (request.sibling_chips) std::ranges::copy(SiblingChips(chip), std::back_inserter(chips));
  FuzzReport report;
  const KernelHarvest kernel =
      FuzzWithKernel(op, chips, job, std::chrono::ceil<std::chrono::milliseconds>(request.time_for_builds), deadline,
                     [&](const FuzzRequest& asked) {
                       report = RunJob(op.Programs(), instance, asked, request.progress);
                       if (request.harvested) request.harvested(report.harvest);
                     });

  const TimeLeft time_left = TimeOfRun(deadline);
  TriageResult triaged = [&] {
    const LongStep step(op.ItsBackend(),
                        fmt::format("{} on {}: confirming and shrinking what was found", op.Type(), chip.name));
    return TriageOnChips(op, chips, request, time_left, report, kernel);
  }();
  const std::filesystem::path out = request.out.empty() ? FindingsInCache(op) : request.out;
  search.cut_short = !triaged.unjudged.empty() || !triaged.corpus_was_examined;
  ListUnjudged(op, chips, triaged, out, result);
  for (auto& [reproducer, found_on] : triaged.confirmed) {
    search.findings.push_back(TrackReproducer(op, chips[found_on], std::move(reproducer)));
    // A picture is worth a moment beyond the deadline, and most take far less.
    const uint64_t budget =
        std::max<uint64_t>(KernelBudgetWithin(time_left() / 4, kFullKernelBudget), kEventsOfASmallPlan);
    if (!Interrupted()) DrawKernelFindings(op, chips[found_on], {&search.findings.back(), 1}, budget);
  }
  op.Programs().Select(instance);
  for (const CorpusEntry& entry : report.harvest.corpus) search.corpus.push_back(entry.test_case);
  // A campaign's next slice then comes upon them again.
  for (const Suspect& suspect : triaged.unjudged) search.corpus.push_back(suspect.test_case);
  search.corpus = AsGenerated(std::move(search.corpus));
  if (report.counts.executions < stored.size())
    search.stored_but_not_run.assign(stored.begin() + static_cast<ptrdiff_t>(report.counts.executions), stored.end());
  search.figures = {.profile = chip.name,
                    .reach = {report.counts.edges, report.harvest.tiling_keys, DeclaredKeys(instance)},
                    .seeds = job.seeds.size(),
                    .corpus = search.corpus.size(),
                    .unconfirmed = triaged.unconfirmed,
                    .relations = Describe(search.relations, instance.signature),
                    .kernel = kernel.tally};
  report.harvest = {};
  search.figures.fuzzing = std::move(report);
  ListMissed(instance, search.figures);
  CountKernelRuns(instance, search.figures, result);
  ListChecksLeftOut(instance, result);
  ListBarrenRoutes(instance, search.figures.fuzzing.counts, result);
  AdviseIfLittleWasAccepted(op, chip, triaged.deepest_rejection, out, search.figures, result);
  return search;
}

std::vector<Case> ExploreChip(TestSubject& op, const PlatformProfile& chip, const std::vector<Case>& seeds,
                              const GeneratorHints& hints, uint64_t seed, SearchBudget budget) {
  const FuzzRequest job{.seed = seed,
                        .time = std::chrono::ceil<std::chrono::milliseconds>(budget.time),
                        .runs = budget.runs,
                        .seeds = seeds,
                        .hints = hints};
  std::vector<Case> accepted;
  FuzzReport report = RunJob(op.Programs(), op.Open(chip), job, {});
  for (CorpusEntry& entry : report.harvest.corpus) {
    if (entry.accepted && !entry.costly) accepted.push_back(std::move(entry.test_case));
  }
  return accepted;
}

std::vector<ChipShare> ShareAmongChips(TestSubject& op, uint64_t seed, SearchBudget budget, OperatorResult& result) {
  const std::vector<PlatformProfile> chips = ChipsThatBuild(op, result);
  const size_t count = chips.size();
  std::vector<ChipShare> shares;
  const SearchDeadline deadline(op, budget.time);
  for (size_t i = 0; i < count; ++i) {
    const uint64_t runs = budget.runs / count + (i < budget.runs % count ? 1 : 0);
    if (budget.runs != 0 && runs == 0) {
      result.LeaveUntested(
          {Untested::What::kChip, chips[i].name, "there are fewer runs than chips", op.Chips().named_by_user});
    } else {
      shares.push_back({chips[i], {.seed = seed + i, .budget = {budget.time / count, runs}}});
      if (budget.time.count() != 0)
        shares.back().request.deadline = deadline.EarlierBy(budget.time / count * (count - 1 - i));
    }
  }
  return shares;
}

void RequireAccepted(const SearchFigures& figures, OperatorResult& result) {
  const FuzzCounts& counts = figures.fuzzing.counts;
  if (counts.accepted != 0) return;
  result.LeaveUntested({Untested::What::kChip, figures.profile,
                        fmt::format("it accepted none of the fuzzer's {}{}; give it an accepted case in cases.json or "
                                    "with --cases",
                                    Counted(counts.executions, "case"),
                                    counts.keys == 0 ? ", so no plan was judged" : ", apart from empty ones"),
                        true});
}

}  // namespace tilecheck

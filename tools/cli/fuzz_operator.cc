#include "tools/cli/fuzz_operator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fuzzers/corpus/corpus_store.h"
#include "fuzzers/property_search/case_source.h"
#include "fuzzers/triage/triage.h"
#include "harness/model/bind.h"
#include "tools/import/seeds.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

constexpr size_t kSeedsPerDomain = 100;

// A seed runs on every chip, so the one that it names is built only if the default chip's OpDef rules the seed out.
std::vector<PlannedCase> PlanSeeds(OperatorSession& session, const CaseFile& file) {
  CaseFile on_default = file;
  for (Case& test_case : on_default.cases) test_case.profile.clear();
  try {
    return session.Plan(on_default);
  } catch (const InputError&) {
    return session.Plan(file);
  }
}

std::vector<Case> ReadSeeds(OperatorSession& session, const FuzzSettings& settings) {
  std::vector<fs::path> paths = settings.case_files;
  if (settings.own_seeds) std::ranges::copy(session.OwnCaseFiles(), std::back_inserter(paths));
  std::vector<Case> seeds;
  for (const fs::path& path : paths) {
    for (PlannedCase& planned : PlanSeeds(session, ReadCaseFile(path))) seeds.push_back(std::move(planned.bound));
  }
  return seeds;
}

std::vector<PlatformProfile> ChipsThatBuild(OperatorSession& session, FuzzResult& result) {
  const std::vector<PlatformProfile> all = session.AllProfiles();
  std::vector<PlatformProfile> built;
  std::optional<BuildError> first_error;
  for (const PlatformProfile& profile : all) {
    try {
      session.Open(profile);
      built.push_back(profile);
    } catch (const BuildError& error) {
      if (!first_error) first_error = error;
      result.complete &= error.Cause() == "no tiling function";
      result.notes.push_back(fmt::format("not fuzzed on {}: {}", profile.name, error.what()));
    }
  }
  if (built.empty()) throw BuildError(*first_error);
  return built;
}

// A fault that several chips show is reported for the one where it matters most.
void KeepBest(std::vector<FindingFile>& findings, FindingFile found) {
  const Finding& finding = found.reproducer.finding;
  const auto known = std::ranges::find(findings, finding.Signature(),
                                       [](const FindingFile& file) { return file.reproducer.finding.Signature(); });
  if (known == findings.end()) {
    findings.push_back(std::move(found));
  } else if (ComesFirst(finding, known->reproducer.finding)) {
    *known = std::move(found);
  }
}

// The stored corpus, then the given seeds and the operator's TTK tables.
std::vector<Case> SeedsFor(const OperatorSession& session, const Instance& instance, const FuzzSettings& settings,
                           const CorpusStore& store, std::vector<Case> given, FuzzResult& result) {
  const OpSignature& signature = instance.signature;
  if (settings.own_seeds) std::ranges::move(TtkSeeds(session.Folder().path, signature), std::back_inserter(given));
  std::ranges::move(DomainSamples(*instance.worker, settings.seed, kSeedsPerDomain), std::back_inserter(given));
  std::vector<Case> seeds = store.Cases();
  size_t unfit = store.Outdated();
  for (const Case& seed : given) {
    try {
      seeds.push_back(AsSeed(Bind(seed, signature)));
    } catch (const InputError&) {
      ++unfit;
    }
  }
  if (unfit != 0) {
    result.notes.push_back(fmt::format("passed over {} that the operator's signature on {} rules out",
                                       Counted(unfit, "case"), instance.profile.name));
  }
  return seeds;
}

void FuzzAndStore(OperatorSession& session, const PlatformProfile& profile, const FuzzSettings& settings,
                  FuzzRequest request, FuzzResult& result) {
  const Instance& instance = session.Open(profile);
  result.op = instance.signature.type;
  const CorpusStore store(settings.out / "corpus", instance.signature, profile.name);
  request.seeds = SeedsFor(session, instance, settings, store, std::move(request.seeds), result);
  if (request.time.count() == 0 && request.runs == 0) {
    if (store.Cases().empty())
      throw InputError(fmt::format("--minimise: {} has no corpus for {}", settings.out.string(), profile.name));
    request.runs = store.Cases().size();
  }
  ChipRun& run = result.chips.emplace_back(FuzzChip(session, profile, request, settings.progress));

  if (settings.minimise && run.report.counts.executions >= store.Cases().size()) {
    store.Replace(run.Corpus());
  } else {
    run.corpus_size = store.Add(run.Corpus());
    if (settings.minimise) result.notes.push_back("the run ended too soon to minimise the corpus for " + profile.name);
  }
  for (const Reproducer& reproducer : run.reproducers) {
    KeepBest(result.findings, session.Package(profile, reproducer));
  }
  for (FindingFile& file : result.findings) {
    file.reproducer.finding.file = WriteFindingFile(settings.out / "findings", file);
  }
  if (!instance.why_keys_unknown.empty()) {
    result.notes.push_back(
        fmt::format("tiling keys are not checked on {}: {}", profile.name, instance.why_keys_unknown));
  }
  result.complete &= run.report.counts.accepted != 0 || run.report.counts.unsupported == 0;
  if (!settings.coverage) return;
  try {
    AddLineCoverage(session, profile, run.Corpus(), result.coverage);
  } catch (const HarnessError& error) {
    result.complete = false;
    result.notes.push_back(fmt::format("no line coverage on {}: {}", profile.name, error.what()));
  }
}

}  // namespace

ExitStatus FuzzResult::Status() const {
  if (!findings.empty() && findings[0].reproducer.finding.Gates()) return ExitStatus::kFailed;
  return complete ? ExitStatus::kClean : ExitStatus::kIncomplete;
}

FuzzResult FuzzOperator(OperatorSession& session, const FuzzSettings& settings) {
  FuzzResult result{.seed = settings.seed};
  const std::vector<Case> seeds = ReadSeeds(session, settings);
  const std::vector<PlatformProfile> chips = ChipsThatBuild(session, result);
  const size_t count = chips.size();
  const std::chrono::milliseconds time(std::llround(std::ceil(settings.seconds * 1000 / static_cast<double>(count))));
  for (size_t i = 0; i < count; ++i) {
    const uint64_t runs = settings.runs / count + (i < settings.runs % count ? 1 : 0);
    if (settings.runs != 0 && runs == 0) break;
    FuzzAndStore(session, chips[i], settings, {.seed = settings.seed + i, .time = time, .runs = runs, .seeds = seeds},
                 result);
  }
  std::ranges::sort(result.findings, ComesFirst, [](const FindingFile& file) { return file.reproducer.finding; });
  return result;
}

}  // namespace tilecheck

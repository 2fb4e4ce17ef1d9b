#include "tools/cli/check_operator.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "harness/isolation/subprocess.h"
#include "tools/builder/operator_layout.h"
#include "tools/cli/examine_cases.h"
#include "tools/cli/gate_report.h"
#include "tools/cli/track_findings.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

CheckedOperator Present(const GateReport& report, std::vector<TrackedFinding> findings, const GateSettings& settings) {
  return {report.verdict,
          FormatGateReport(report, findings, settings),
          OperatorJson(report, findings),
          ToJunit(report, findings),
          ToSummary(report),
          std::move(findings)};
}

class OperatorCheck {
 public:
  OperatorCheck(OperatorSession& session, const CheckSettings& settings)
      : session_(session),
        settings_(settings),
        report_(RunGate(session, settings.gate)),
        folder_(BaselineFolder(session.Folder().path, session.Folder().root)),
        entries_(EntriesFor(settings.baseline, folder_, report_.op)) {}

  CheckedOperator Run() {
    bool ran = !report_.cases.empty();
    for (size_t i = 0; i < report_.cases.size(); ++i) NoteOwnFindings(i);
    if (Fuzzes() || std::ranges::any_of(entries_, [](const BaselineEntry& entry) { return !entry.cases.empty(); })) {
      const std::vector<PlatformProfile> profiles = session_.AllProfiles();
      for (const PlatformProfile& profile : profiles) ran |= Search(profile, profiles.size());
    }
    if (!ran && !Fuzzes())
      throw InputError("there is no case to run; write cases.json in the operator's folder, or give --cases or --fuzz");
    if (!ran) throw HarnessError("it has no cases and accepted none of the fuzzer's; write cases.json in its folder");
    Baseline updated = ApplyBaseline();
    CheckedOperator checked = Present(report_, MergeProfiles(tracked_), settings_.gate);
    if (!checked.findings.empty()) checked.summary.source = FirstSource();
    if (report_.verdict <= ExitStatus::kFailed) checked.baseline = std::move(updated);
    checked.baseline_folder = folder_;
    checked.op = report_.op;
    return checked;
  }

 private:
  struct Found {
    KeptFinding kept{};
    size_t row = 0;  ///< Which of the report's cases shows it.
  };

  bool Fuzzes() const { return settings_.fuzz_seconds > 0 || settings_.fuzz_runs > 0; }

  std::string FirstSource() const {
    SourceLibrary library;
    const std::vector<Source> sources = OwnSources(session_.Folder().path, session_.DefaultProfile(), library);
    const auto tiling = std::ranges::find(sources, Role::kTiling, &Source::role);
    return tiling == sources.end() ? "" : tiling->path;
  }

  void NoteOwnFindings(size_t row) {
    const CaseReport& one = report_.cases[row];
    if (settings_.gate.case_files.empty()) own_profiles_.insert(one.profile);
    for (const Finding& finding : one.findings) {
      Found& found = found_.emplace_back(Found{{Track(report_.op, report_.folder, one.profile, finding)}, row});
      found.kept.tracked.smallest_case = one.name;
    }
  }

  // Runs the baseline's cases, so that "fixed" does not rest on the fuzzer's luck, then fuzzes. Returns whether the
  // operator accepted a case of the fuzzer's.
  bool Search(const PlatformProfile& profile, size_t chips) {
    std::vector<KeptFinding> shown;
    bool replayed = false;
    for (const BaselineEntry& entry : entries_) {
      if (entry.profile != profile.name || entry.cases.empty()) continue;
      replayed = true;
      std::ranges::move(Recheck(session_, profile, entry.cases), std::back_inserter(shown));
    }
    if (!replayed && !Fuzzes()) return false;
    searched_.emplace(profile.name, profile);
    uint64_t accepted = 0;
    if (Fuzzes()) {
      const double milliseconds = std::ceil(settings_.fuzz_seconds * 1000 / static_cast<double>(chips));
      const ChipRun run = FuzzChip(session_, profile,
                                   {.seed = settings_.gate.seed,
                                    .time = std::chrono::milliseconds(std::llround(milliseconds)),
                                    .runs = (settings_.fuzz_runs + chips - 1) / chips,
                                    .seeds = SeedsOf(session_, profile, {})});
      for (const Reproducer& reproducer : run.reproducers) shown.push_back(Keep(session_, profile, reproducer));
      accepted = run.report.counts.accepted;
      report_.notes.push_back(fmt::format("fuzzed {} on {}, of which {} were accepted",
                                          Counted(run.report.counts.executions, "case"), profile.name, accepted));
    }
    CaseReport row{.name = Fuzzes() ? "fuzz" : "baseline", .profile = profile.name};
    std::set<std::string> listed;
    for (KeptFinding& kept : shown) {
      const Finding& finding = kept.tracked.finding;
      if (!listed.insert(fmt::format("{} {}", finding.Signature(), finding.Gates())).second) continue;
      row.findings.push_back(finding);
      if (finding.Gates()) row.verdict = ExitStatus::kFailed;
      found_.push_back({std::move(kept), report_.cases.size()});
    }
    report_.cases.push_back(std::move(row));
    return accepted != 0;
  }

  void Save(KeptFinding& kept) const {
    if (settings_.gate.out.empty() || kept.cases.empty()) return;
    Finding& finding = kept.tracked.finding;
    finding.file = WriteFindingFile(settings_.gate.out,
                                    session_.Package(searched_.at(kept.tracked.profiles[0]), {finding, kept.cases}));
    kept.tracked.replay = "tilecheck replay " + ShellQuote(ShortPath(finding.file));
  }

  // A case passes once its gating findings are all known, unless it timed out or its plan has changed.
  static void Excuse(CaseReport& one, const Finding& known) {
    if (one.status == Status::kTimeout) return;
    std::erase_if(one.findings, [&](const Finding& finding) { return finding.Signature() == known.Signature(); });
    const bool golden_fails = one.golden == GoldenVerdict::kDiffers ||
                              (one.golden == GoldenVerdict::kMissing && one.status != Status::kCrashed);
    if (one.verdict == ExitStatus::kFailed && !golden_fails && std::ranges::none_of(one.findings, &Finding::Gates))
      one.verdict = ExitStatus::kClean;
  }

  void ReportFixed(const BaselineEntry& entry) {
    tracked_.push_back({.identity = entry.identity,
                        .finding = {.kind = ParseFindingKind(entry.identity.kind),
                                    .message = entry.message,
                                    .subject = entry.identity.subject,
                                    .function = entry.identity.function},
                        .standing = Standing::kFixed,
                        .folder = report_.folder,
                        .profiles = {entry.profile}});
  }

  /// Returns the entries that describe the operator as it is now.
  Baseline ApplyBaseline() {
    std::vector<Found*> gating;
    std::vector<Identity> identities;
    for (Found& found : found_) {
      if (!found.kept.tracked.finding.Gates()) continue;
      gating.push_back(&found);
      identities.push_back(found.kept.tracked.identity);
    }
    const std::vector<const BaselineEntry*> matches = MatchBaseline(entries_, identities);
    std::map<std::string, BaselineEntry> current;
    for (size_t i = 0; i < gating.size(); ++i) {
      KeptFinding& kept = gating[i]->kept;
      BaselineEntry entry{folder_, identities[i], kept.tracked.profiles[0], kept.tracked.finding.message, kept.cases};
      if (matches[i] != nullptr) entry.comment = matches[i]->comment;
      // A case of its own makes an entry independent of the case files and of the fuzzer.
      BaselineEntry& slot = current.try_emplace(identities[i].Id(), entry).first->second;
      if (slot.cases.empty() && !entry.cases.empty()) slot = std::move(entry);
      if (matches[i] == nullptr && !settings_.update_baseline) {
        Save(kept);
        continue;
      }
      kept.tracked.standing = Standing::kKnown;
      Excuse(report_.cases[gating[i]->row], kept.tracked.finding);
    }
    for (const Found& found : found_) tracked_.push_back(found.kept.tracked);
    Baseline updated;
    for (const BaselineEntry& entry : entries_) {
      if (std::ranges::count(matches, &entry) != 0) continue;
      const bool tried =
          entry.cases.empty() ? own_profiles_.contains(entry.profile) : searched_.contains(entry.profile);
      tried ? ReportFixed(entry) : updated.push_back(entry);
    }
    for (auto& [id, entry] : current) updated.push_back(std::move(entry));
    report_.verdict = ExitStatus::kClean;
    for (const CaseReport& one : report_.cases) report_.verdict = Worse(report_.verdict, one.verdict);
    return updated;
  }

  OperatorSession& session_;
  const CheckSettings& settings_;
  GateReport report_;
  std::string folder_;
  Baseline entries_;
  std::set<std::string> own_profiles_;  ///< Those on which the operator's own case files ran.
  std::map<std::string, PlatformProfile> searched_;
  std::vector<Found> found_;
  std::vector<TrackedFinding> tracked_;
};

}  // namespace

CheckedOperator NotChecked(const fs::path& folder, const std::string& error, ExitStatus verdict) {
  return Present({.folder = folder, .error = error, .verdict = verdict}, {}, {});
}

CheckedOperator CheckOperator(const fs::path& folder, const CommonOptions& options, const CheckSettings& settings) {
  try {
    OperatorSession session(folder, options);
    return OperatorCheck(session, settings).Run();
  } catch (const InputError& error) {
    return NotChecked(folder, error.what(), ExitStatus::kBadInput);
  } catch (const HarnessError& error) {
    return NotChecked(folder, error.what(), ExitStatus::kIncomplete);
  }
}

}  // namespace tilecheck

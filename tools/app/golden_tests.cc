#include "tools/app/golden_tests.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/model/bind.h"
#include "tools/app/examine_cases.h"
#include "tools/app/kernel_runs.h"
#include "tools/app/stray_files.h"
#include "tools/app/tracking.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// The golden files that a run has opened, and which of their entries its cases have used.
class GoldenBooks {
 public:
  /// Throws InputError if another case has used that entry.
  GoldenFile& Use(const fs::path& path, const PlannedCase& planned) {
    Book& book = Open(path, planned.profile->name);
    if (book.used.insert(planned.bound.name).second) return book.golden;
    throw InputError(CaseContext(planned.file, planned.bound.name) +
                     ": name: another case file of this operator has a case of that name");
  }

  bool IsOpen(const fs::path& path) const { return books_.contains(fs::weakly_canonical(path)); }
  void OpenUnused(const fs::path& path) { Open(path, ""); }

  std::vector<Orphan> Orphans(bool remove) {
    std::vector<Orphan> orphans;
    for (auto& [path, book] : books_) {
      for (const std::string& name : book.golden.Names()) {
        if (book.used.contains(name)) continue;
        orphans.push_back({book.golden.Path(), name, remove});
        if (remove) book.golden.Remove(name);
      }
    }
    return orphans;
  }

  void Save() {
    for (auto& [path, book] : books_) book.golden.Save();
  }

 private:
  struct Book {
    GoldenFile golden;
    std::set<std::string> used;
  };

  Book& Open(const fs::path& path, const std::string& profile) {
    const fs::path key = fs::weakly_canonical(path);
    const auto found = books_.find(key);
    if (found != books_.end()) return found->second;
    return books_.emplace(key, Book{GoldenFile(path, path.parent_path().filename(), profile), {}}).first->second;
  }

  std::map<fs::path, Book> books_;
};

std::vector<TrackedFinding> FindingsOfCase(TestSubject& op, const PlannedCase& planned, const Outcome& outcome) {
  std::vector<TrackedFinding> findings;
  for (const Finding& finding : outcome.findings) {
    TrackedFinding& tracked = findings.emplace_back(TrackReproducer(op, *planned.profile, {finding, {planned.bound}}));
    tracked.smallest_case = planned.bound.name;
    // A leak takes the earlier cases too, so only the whole case file shows it.
    if (finding.kind == FindingKind::kStateLeak) tracked.cases.clear();
  }
  DrawKernelFindings(op, *planned.profile, findings);
  return findings;
}

// Goldens that this run has no reason to use, because the user chose a chip or case files, are only listed.
void OpenUnusedGoldens(const TestSubject& op, const GateSettings& settings, const fs::path& golden_folder,
                       GoldenBooks& books, OperatorResult& result) {
  const bool own_cases = op.Spec().cases.empty();
  for (const fs::path& path : GoldenFilesOf(op.Files(), op.Type(), own_cases ? settings.golden : golden_folder)) {
    if (books.IsOpen(path)) continue;
    if (op.Spec().profile.empty() || path.filename() == GoldenFile::PathFor("", "", op.DefaultChip().name).filename()) {
      books.OpenUnused(path);
    } else {
      result.LeaveUntested({Untested::What::kGolden, path, "--profile names another chip"});
    }
  }
}

void ListOrphans(bool required, OperatorResult& result) {
  for (const Orphan& orphan : result.orphans) {
    if (orphan.removed) continue;
    result.LeaveUntested({Untested::What::kGolden, orphan.file,
                          "it has goldens whose cases are gone; put the cases back, or run --update --prune",
                          required});
  }
}

// Returns whether a case file seems to be misnamed.
bool ListUnreadCaseFiles(const TestSubject& op, const GateSettings& settings, OperatorResult& result) {
  if (!op.Spec().cases.empty()) {
    const std::vector<fs::path> given = op.Files().CaseFiles();
    for (const fs::path& own : op.Files().OwnCaseFiles()) {
      if (std::ranges::none_of(given, [&](const fs::path& path) { return fs::equivalent(path, own); }))
        result.LeaveUntested({Untested::What::kCaseFile, own, "--cases names other files"});
    }
    return false;
  }
  const std::vector<Untested> strays = StrayCaseFiles(op.Files());
  if (!op.Spec().further_type) {
    for (const Untested& stray : strays) result.LeaveUntested(stray);
    for (const Untested& stray : StrayGoldens(op.Files(), settings.golden)) result.LeaveUntested(stray);
  }
  return !strays.empty();
}

}  // namespace

GateTest CompareWithGolden(const PlannedCase& planned, const Outcome& outcome, GoldenFile& golden, bool update) {
  GateTest test = TestOfCase(planned, outcome);
  test.golden_file = golden.Path();
  if (golden.Has(test.name)) test.differences = golden.Compare(planned.bound, outcome);
  test.golden = !golden.Has(test.name)     ? GoldenVerdict::kMissing
                : test.differences.empty() ? GoldenVerdict::kMatches
                                           : GoldenVerdict::kDiffers;
  if (update && IsRecordable(outcome)) {
    golden.Record(planned.bound, outcome);
    if (test.golden != GoldenVerdict::kMatches) test.golden = GoldenVerdict::kRecorded;
  } else {
    // A crash that cannot be recorded has no golden to lack. Its findings speak for it.
    test.mismatch =
        test.golden == GoldenVerdict::kDiffers || (test.golden == GoldenVerdict::kMissing && IsRecordable(outcome));
  }
  return test;
}

std::vector<PlannedCase> TestCases(TestSubject& op, const GateSettings& settings, GateRun& run) {
  const std::vector<CaseFile> files = op.Files().ReadAnyCases();
  for (const CaseFile& file : files) op.AdoptType(file);
  run.result.op = op.Type();
  const bool misnamed = ListUnreadCaseFiles(op, settings, run.result);
  const fs::path golden_folder = files.empty() ? "" : op.Files().GoldenFolder(settings.golden, files[0].path);
  GoldenBooks books;
  std::vector<PlannedCase> all;
  for (const CaseFile& file : files) {
    const std::vector<PlannedCase> cases = PlanCases(op, file);
    const std::vector<Outcome> outcomes = ExamineCases(op, cases);
    for (size_t i = 0; i < cases.size(); ++i) {
      const PlatformProfile& chip = *cases[i].profile;
      if (!run.chips.contains(chip.name)) ListChecksLeftOut(op.Open(chip), run.result);
      ListKernelRun(op, cases[i], outcomes[i], run.result);
      GoldenFile& golden = books.Use(GoldenFile::PathFor(golden_folder, op.Type(), chip.name), cases[i]);
      run.Add(CompareWithGolden(cases[i], outcomes[i], golden, settings.update), chip,
              FindingsOfCase(op, cases[i], outcomes[i]));
    }
    if (cases.empty())
      run.result.LeaveUntested({Untested::What::kCaseFile, file.path, "it holds no case", !op.Spec().cases.empty()});
    all.insert(all.end(), cases.begin(), cases.end());
  }
  OpenUnusedGoldens(op, settings, golden_folder, books, run.result);
  // The goldens of a misnamed case file are not the user's to lose.
  run.result.orphans = books.Orphans(settings.prune && !misnamed);
  ListOrphans(all.empty() || (op.Spec().cases.empty() && !settings.update), run.result);
  if (settings.update) books.Save();
  return all;
}

void TestCasesOnProjectChips(TestSubject& op, const std::vector<PlannedCase>& cases, GateRun& run) {
  if (cases.empty() || op.Files().Settings().profiles.empty() || !op.Chips().named_by_user) return;
  for (const PlatformProfile& chip : op.Chips().chips) {
    if (run.chips.contains(chip.name)) continue;
    const auto shared_chip = std::make_shared<const PlatformProfile>(chip);
    const Instance& instance = op.Open(chip);
    std::vector<PlannedCase> fitting;
    for (const PlannedCase& planned : cases) {
      try {
        fitting.push_back({Bind(planned.bound, instance.signature), shared_chip, planned.file});
      } catch (const InputError&) {
        continue;  // The case is for a dtype or a format that this chip lacks.
      }
    }
    const std::vector<Outcome> outcomes = ExamineCases(op, fitting);
    for (size_t i = 0; i < fitting.size(); ++i) {
      ListKernelRun(op, fitting[i], outcomes[i], run.result);
      run.Add(TestOfCase(fitting[i], outcomes[i]), chip, FindingsOfCase(op, fitting[i], outcomes[i]));
    }
    if (fitting.empty()) continue;
    ListChecksLeftOut(instance, run.result);
    run.result.LeaveUntested({Untested::What::kGolden, chip.name,
                              "no case names this chip, so the other chips' cases ran on it without goldens"});
  }
}

}  // namespace tilecheck

#include "tools/cli/gate.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/golden/golden_file.h"
#include "tools/cli/examine_cases.h"
#include "tools/cli/property_gate.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

class Gate {
 public:
  Gate(OperatorSession& session, const GateSettings& settings, GateReport& report)
      : session_(session), settings_(settings), report_(report) {}

  void CheckFile(const CaseFile& file, const fs::path& golden_folder) {
    const std::vector<PlannedCase> cases = session_.Plan(file);
    planned_.insert(planned_.end(), cases.begin(), cases.end());
    const std::vector<Outcome> outcomes = ExamineCases(session_, cases);
    for (const std::string& note : UncheckedNotes(session_, cases)) {
      if (std::ranges::count(report_.notes, note) == 0) report_.notes.push_back(note);
    }
    for (size_t i = 0; i < cases.size(); ++i) {
      const fs::path path = GoldenFile::PathFor(golden_folder, session_.OpType(), cases[i].profile->name);
      Book& book = BookAt(path, cases[i].profile->name);
      if (!book.used.insert(cases[i].bound.name).second) {
        throw InputError(CaseContext(file.path, cases[i].bound.name) +
                         ": name: another case file of this operator has a case of that name");
      }
      report_.cases.push_back(Judge(cases[i], outcomes[i], book.golden));
      report_.verdict = Worse(report_.verdict, report_.cases.back().verdict);
    }
  }

  void CheckProperties() {
    for (CaseReport& property : tilecheck::CheckProperties(session_, settings_, planned_)) {
      report_.verdict = Worse(report_.verdict, property.verdict);
      report_.cases.push_back(std::move(property));
    }
  }

  void Finish() {
    if (!settings_.one_profile) OpenUnusedGoldens();
    for (auto& [path, book] : books_) {
      for (const std::string& name : book.golden.Names()) {
        if (book.used.contains(name)) continue;
        report_.orphans.push_back({path, name});
        if (settings_.prune) book.golden.Remove(name);
      }
    }
    if (!settings_.update) return;
    for (auto& [path, book] : books_) book.golden.Save();
  }

 private:
  struct Book {
    GoldenFile golden;
    std::set<std::string> used;
  };

  Book& BookAt(const fs::path& path, const std::string& profile) {
    const auto found = books_.find(path);
    return found != books_.end()
               ? found->second
               : books_.emplace(path, Book{GoldenFile(path, path.parent_path().filename(), profile), {}}).first->second;
  }

  void OpenUnusedGoldens() {
    std::set<fs::path> folders;
    for (const auto& [path, book] : books_) folders.insert(path.parent_path());
    for (const fs::path& folder : folders) {
      if (!fs::is_directory(folder)) continue;
      for (const auto& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".json") BookAt(entry.path(), "");
      }
    }
  }

  CaseReport Judge(const PlannedCase& planned, const Outcome& outcome, GoldenFile& golden) const {
    CaseReport report{.name = planned.bound.name,
                      .profile = planned.profile->name,
                      .status = outcome.status,
                      .golden_file = golden.Path(),
                      .findings = outcome.findings,
                      .unsupported = outcome.unsupported,
                      .verdict = StatusOf(outcome)};
    if (golden.Has(report.name)) report.differences = golden.Compare(planned.bound, outcome);
    report.golden = !golden.Has(report.name)     ? GoldenVerdict::kMissing
                    : report.differences.empty() ? GoldenVerdict::kMatches
                                                 : GoldenVerdict::kDiffers;
    if (settings_.update && IsRecordable(outcome)) {
      golden.Record(planned.bound, outcome);
      if (report.golden != GoldenVerdict::kMatches) report.golden = GoldenVerdict::kRecorded;
    } else if (report.golden != GoldenVerdict::kMatches) {
      report.verdict = Worse(report.verdict, ExitStatus::kFailed);
    }
    return report;
  }

  OperatorSession& session_;
  const GateSettings& settings_;
  GateReport& report_;
  std::map<fs::path, Book> books_;
  std::vector<PlannedCase> planned_;
};

}  // namespace

GateReport RunGate(OperatorSession& session, const GateSettings& settings) {
  GateReport report{.folder = session.Folder().path};
  const std::vector<fs::path> paths = settings.case_files.empty() ? session.OwnCaseFiles() : settings.case_files;
  std::vector<CaseFile> files;
  files.reserve(paths.size());
  for (const fs::path& path : paths) files.push_back(ReadCaseFile(path));
  Gate gate(session, settings, report);
  for (const CaseFile& file : files) gate.CheckFile(file, session.GoldenFolder(settings.golden, paths[0]));
  gate.CheckProperties();
  gate.Finish();
  report.op = session.OpType();
  return report;
}

}  // namespace tilecheck

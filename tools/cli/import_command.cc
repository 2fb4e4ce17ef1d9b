// `tilecheck import`: converts another tool's cases into a case file.
#include <fmt/format.h>

#include <utility>

#include "harness/files/folder_lock.h"
#include "harness/files/json.h"
#include "harness/files/text_file.h"
#include "harness/model/names.h"
#include "harness/profiles/builtin_profiles.h"
#include "tools/cli/command.h"
#include "tools/import/import.h"
#include "tools/report/text.h"
#include "tools/session/operator_session.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

struct ImportOptions {
  std::string file;
  std::string folder;
  std::string out;
  bool overwrite = false;
  CommonOptions common;
};

// Tables lie in a folder named after their architecture: arch35 is for the chips whose NpuArch is 35xx.
PlatformProfile ProfileFor(const fs::path& file, const OperatorSession& session) {
  const std::string folder = fs::absolute(file).parent_path().filename();
  for (const PlatformProfile& profile : session.AllProfiles()) {
    if (folder == fmt::format("arch{}", profile.NpuArch() / 100)) return profile;
  }
  return session.DefaultProfile();
}

// Only the OpDef and InferShape are built, so an operator whose tiling needs an SDK imports without one.
OpSignature SignatureOf(OperatorSession& session, const PlatformProfile& profile) {
  const BuiltOperator built = session.SharedBuilder().BuildSignature(session.Folder().path, profile);
  for (const std::string& note : built.notes) fmt::print(stderr, "note: {}\n", note);
  const std::vector<OpSignature> signatures = Worker(built.program, {}).Describe(profile.Family());
  std::vector<std::string> types;
  for (const OpSignature& signature : signatures) {
    if (FoldName(signature.type) == FoldName(session.OpType())) return signature;
    types.push_back(signature.type);
  }
  if (session.OpType().empty() && signatures.size() == 1) return signatures[0];
  throw InputError(
      fmt::format("{}: {}", session.Folder().path.string(), UnknownName("operator", session.OpType(), types)));
}

void Save(const CaseFile& cases, const ImportOptions& options) {
  {
    const FolderLock lock(fs::path(options.out).parent_path(), FolderLock::Use::kUsersFiles);
    const std::string text = FormatCaseFile(cases);
    const std::string before = fs::is_regular_file(options.out) ? ReadFile(options.out) : "";
    if (options.overwrite || before.empty() || before == text) return WriteFileAtomically(options.out, text);
  }
  try {
    AppendCases(options.out, cases);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; give another --out, or --overwrite to replace the file", error.what()));
  }
}

Json ToJson(const std::vector<RowRemark>& remarks, const std::string& unit, const std::string& text_key) {
  Json list = Json::array();
  for (const RowRemark& remark : remarks)
    list.push_back({{unit, remark.position}, {"name", remark.name}, {text_key, remark.text}});
  return list;
}

// A note tends to hold for every row, so each is printed once.
void PrintRemarks(const std::string& file, const Imported& imported) {
  for (const auto* remarks : {&imported.disabled, &imported.skipped}) {
    for (const RowRemark& row : *remarks) {
      fmt::print("{}: {} {}: left out \"{}\": {}\n", file, imported.unit, row.position, row.name, row.text);
    }
  }
  std::map<std::string, size_t> counts;
  for (const RowRemark& note : imported.notes) ++counts[note.text];
  for (const RowRemark& note : imported.notes) {
    const size_t count = std::exchange(counts[note.text], 0);
    if (count == 0) continue;
    fmt::print("{}: {} {}{}: note: {}\n", file, imported.unit, note.position,
               count == 1 ? "" : fmt::format(" and {} more", count - 1), note.text);
  }
}

ExitStatus Run(const ImportOptions& options) {
  if (!fs::is_regular_file(options.file)) throw InputError(options.file + ": no such file");
  if (fs::exists(options.out) && fs::equivalent(options.file, options.out))
    throw InputError("--out: is the file to import");
  OperatorSession session(options.folder, options.common);
  const PlatformProfile profile = ProfileFor(options.file, session);
  const OpSignature signature = SignatureOf(session, profile);
  Imported imported = ImportFile(options.file, signature, profile.Family());
  CaseFile cases{.op = signature.type, .cases = imported.cases};
  if (!options.common.profile.empty() || profile != session.DefaultProfile()) {
    for (Case& test_case : cases.cases) test_case.profile = profile.name;
    if (FindBuiltinProfile(profile.name) != profile) cases.profiles[profile.name] = profile;
  }
  if (!cases.cases.empty()) Save(cases, options);

  if (options.common.json) {
    fmt::print("{}", FormatJson({{"op", signature.type},
                                 {"profile", profile.name},
                                 {"imported", cases.cases.size()},
                                 {"skipped", ToJson(imported.skipped, imported.unit, "reason")},
                                 {"disabled", ToJson(imported.disabled, imported.unit, "reason")},
                                 {"notes", ToJson(imported.notes, imported.unit, "note")}}));
  } else {
    PrintRemarks(options.file, imported);
    fmt::print("{} imported for {}; {} unusable, {} disabled\n", Counted(cases.cases.size(), "case"), profile.name,
               imported.skipped.size(), imported.disabled.size());
  }
  std::fflush(stdout);
  if (cases.cases.empty()) {
    throw InputError(fmt::format("{}: holds no usable case, so {} is not written{}", options.file, options.out,
                                 imported.skipped.empty() ? "" : "; the first reason: " + imported.skipped[0].text));
  }
  return ExitStatus::kClean;
}

const SubcommandRegistration kImport([] {
  auto options = std::make_shared<ImportOptions>();
  return Subcommand{
      "import", "Convert a TTK CSV or an msopst JSON file into cases",
      "  tilecheck import docs/examples/slice_ttk.csv --op cases/slice --out build/slice_cases.json",
      options->common.After(
          {{"FILE", "A kernel-level TTK table, or msopst cases if it ends in .json", &options->file, true},
           {"--op", "The operator's folder", &options->folder, true, "OP"},
           {"--out", "The case file to write, or to add to", &options->out, true, "FILE"},
           {"--overwrite", "Replace what --out holds", &options->overwrite}}),
      [options] { return Run(*options); }};
});

}  // namespace
}  // namespace tilecheck

// `tilecheck add`: appends a case from the command line and records its golden.
#include <fmt/format.h>

#include "harness/files/case_words.h"
#include "harness/files/outcome_json.h"
#include "harness/golden/golden_file.h"
#include "harness/profiles/load_profile.h"
#include "tools/cli/examine_cases.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct AddOptions {
  std::string folder;
  std::vector<std::string> words;
  std::string name;
  std::string case_file;
  std::string golden;
  CommonOptions common;
};

ExitStatus AddCase(const AddOptions& options) {
  OperatorSession session(options.folder, options.common);
  const std::vector<std::filesystem::path> own = session.OwnCaseFiles();
  CaseFile extra{.path = !options.case_file.empty() ? std::filesystem::path(options.case_file)
                         : own.empty()              ? session.NewCaseFile()
                                                    : own[0]};
  const CaseFile existing = std::filesystem::exists(extra.path) ? ReadCaseFile(extra.path) : CaseFile{};
  session.AdoptOpType(existing);
  const Instance& instance = session.Open(session.DefaultProfile());
  extra.op = instance.signature.type;
  Case& typed = extra.cases.emplace_back(CaseFromWords(options.words, instance.signature));
  typed.name = options.name.empty() ? UnusedCaseName(existing.cases, fmt::format("case_{}", existing.cases.size() + 1))
                                    : options.name;
  if (!options.common.profile.empty()) {
    typed.profile = instance.profile.name;
    KeepProfile(instance.profile, extra);
  }
  session.Run(session.Plan(extra)[0]);  // A case that cannot be run must not reach the file.
  AppendCases(extra.path, extra);

  // Read back, so that the file's own default profile and mask apply as they will in `check`.
  CaseFile saved = ReadCaseFile(extra.path);
  std::erase_if(saved.cases, [&](const Case& other) { return other.name != typed.name; });
  const PlannedCase planned = session.Plan(saved).at(0);
  const Outcome outcome = session.Run(planned);
  GoldenFile golden(
      GoldenFile::PathFor(session.GoldenFolder(options.golden, extra.path), extra.op, planned.profile->name), extra.op,
      planned.profile->name);
  const bool recorded = IsRecordable(outcome);
  if (recorded) {
    golden.Record(planned.bound, outcome);
    golden.Save();
  }
  if (options.common.json) {
    fmt::print(
        "{}", FormatJson({{"op", extra.op}, {"results", {OutcomeToJson(typed.name, planned.profile->name, outcome)}}}));
  } else {
    fmt::print("{} on {}: {}added to {}; {}\n", typed.name, planned.profile->name, FormatOutcome(outcome),
               ShortPath(extra.path),
               recorded ? "golden recorded in " + ShortPath(golden.Path()) : "no golden is recorded for a crash");
  }
  return StatusOf(outcome);
}

const SubcommandRegistration kAdd([] {
  auto options = std::make_shared<AddOptions>();
  return Subcommand{
      "add", "Append a case from shapes on the command line, and record its golden",
      "  tilecheck add ops/tile --name tail 'x=float16[4,1000]' 'multiples=int64[2]=2,3'\n  tilecheck add ops/concat "
      "'x=float32[2,3]' 'x=float32[2,5]' axis=1",
      options->common.After(
          {{"OP", "The operator's folder", &options->folder, true},
           {"WORDS", "NAME=VALUE each: a tensor, dtype[dims] with optional :FORMAT and =elements, or an attribute",
            &options->words, true},
           {"--name", "The case's name (default: case_N)", &options->name, false, "NAME"},
           {"--cases", "Case file to extend (default: the operator's own)", &options->case_file, false, "FILE"},
           {"--golden", "Folder of goldens (default: as for `check`)", &options->golden, false, "DIR"}}),
      [options] { return AddCase(*options); }};
});

}  // namespace
}  // namespace tilecheck

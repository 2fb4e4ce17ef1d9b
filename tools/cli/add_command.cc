// `tilecheck add`: appends a case from the command line and records its golden.
#include <fmt/format.h>

#include "harness/files/outcome_json.h"
#include "tools/app/add_case.h"
#include "tools/cli/command.h"
#include "tools/report/renderers.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct AddOptions {
  AddRequest request;
  CommonOptions common;
};

RunStatus AddCommand(const AddOptions& options) {
  TestSubject op(options.common.spec, LocalBackend());
  const AddedCase added = AddCase(op, options.request);
  const auto& [planned, outcome] = added.run;
  if (options.common.json) {
    fmt::print("{}", FormatJson({{"op", op.Type()},
                                 {"results", {OutcomeToJson(planned.bound.name, planned.profile->name, outcome)}}}));
  } else {
    fmt::print("{} on {}: {}added to {}; {}\n", planned.bound.name, planned.profile->name, FormatOutcome(outcome),
               ShortPath(planned.file),
               added.golden_file.empty() ? "no golden is recorded for a crash"
                                         : "golden recorded in " + ShortPath(added.golden_file));
  }
  fmt::print(stderr, "{}", FormatUntested(added.report.AllUntested()));
  return added.report.ExitStatus();
}

const SubcommandRegistration kAdd([] {
  auto options = std::make_shared<AddOptions>();
  return Subcommand{
      "add", "Append a case from shapes on the command line, and record its golden",
      "  tilecheck add ops/tile --name tail 'x=float16[4,1000]' 'multiples=int64[2]=2,3'\n  tilecheck add ops/concat "
      "'x=float32[2,3]' 'x=float32[2,5]' axis=1",
      options->common.After(
          {{"OP", "The operator's folder", &options->common.spec.folder, true},
           {"WORDS", "NAME=VALUE each: a tensor, dtype[dims] with optional :FORMAT and =elements, or an attribute",
            &options->request.words, true},
           {"--name", "The case's name (default: case_N)", &options->request.name, false, "NAME"},
           {"--cases", "Case file to extend (default: the operator's own)", &options->request.case_file, false, "FILE"},
           {"--golden", "Folder of goldens (default: as for `check`)", &options->request.golden, false, "DIR"}}),
      [options] { return AddCommand(*options); }};
});

}  // namespace
}  // namespace tilecheck

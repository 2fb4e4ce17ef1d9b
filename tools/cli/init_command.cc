// `tilecheck init`: writes an operator's first cases, one for each tiling key that fuzzing reaches, and a property
// file.
#include <fmt/format.h>

#include "harness/files/json.h"
#include "harness/isolation/subprocess.h"
#include "tools/app/init.h"
#include "tools/cli/command.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct InitOptions {
  std::string out;
  double seconds = 5;
  CommonOptions common;
};

void PrintAdapter(const FirstAdapter& adapter, bool as_json) {
  if (as_json) {
    fmt::print("{}", FormatJson({{"adapter", adapter.file.string()},
                                 {"function", adapter.function},
                                 {"complete", adapter.is_complete}}));
    return;
  }
  fmt::print(
      "nothing here is registered, so {} drafts an adapter for {}\n{} it, then write its cases with: tilecheck init "
      "{}\n",
      ShortPath(adapter.file), adapter.function, adapter.is_complete ? "read" : "finish",
      ShellQuote(adapter.file.parent_path()));
}

RunStatus Init(const InitOptions& options) {
  if (const auto adapter = WriteFirstAdapter(options.common.spec.folder, options.out)) {
    PrintAdapter(*adapter, options.common.json);
    return RunStatus::kClean;
  }
  TestSubject op(options.common.spec, LocalBackend());
  const FirstFiles files = WriteFirstFiles(op, options.out, std::chrono::duration<double>(options.seconds));
  if (options.common.json) {
    fmt::print("{}", FormatJson({{"op", files.op},
                                 {"tiling_keys", files.tiling_keys},
                                 {"cases", files.cases.string()},
                                 {"project", files.project.empty() ? Json() : Json(files.project.string())},
                                 {"properties", files.properties.empty() ? Json() : Json(files.properties.string())}}));
    return RunStatus::kClean;
  }
  fmt::print("wrote {} for the tiling keys {} to {}\n", Counted(files.tiling_keys.size(), "case"),
             CompactJson(files.tiling_keys), ShortPath(files.cases));
  if (!files.properties.empty()) fmt::print("wrote {}\n", ShortPath(files.properties));
  if (!files.project.empty())
    fmt::print("wrote {}, which gates on typical and edge findings\n", ShortPath(files.project));
  if (op.Files().ContractFor(files.op).text.empty()) {
    fmt::print("draft a contract of its legal calls with: tilecheck contract {}\n",
               ShellQuote(options.common.spec.folder));
  }
  fmt::print("record the goldens with: tilecheck check {}{} --update\n", ShellQuote(options.common.spec.folder),
             options.out.empty() ? "" : " --cases " + ShellQuote(files.cases));
  return RunStatus::kClean;
}

const SubcommandRegistration kInit([] {
  auto options = std::make_shared<InitOptions>();
  return Subcommand{
      "init", "Write first cases that reach each tiling key, and a property file",
      "  tilecheck init ops/tile\n  tilecheck init ops/tile --time 30 --out tests/tile",
      options->common.After(
          {{"OP", "The operator's folder", &options->common.spec.folder, true},
           {"--out", "Where to write the two files (default: the operator's folder)", &options->out, false, "DIR"},
           {"--time", "How long to search for keys (default 5)", &options->seconds, false, "TIME"},
           {"--model", "Draw the sizes of the model that this Hugging Face config.json describes",
            &options->common.spec.model, false, "FILE"},
           {"--seed", "Seed of the search (default 1)", &options->common.spec.seed, false, "N"}}),
      [options] { return Init(*options); }};
});

}  // namespace
}  // namespace tilecheck

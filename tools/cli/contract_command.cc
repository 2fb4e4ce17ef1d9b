// `tilecheck contract`: drafts an operator's contract, tests the one that it has, or records answers in it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/files/json.h"
#include "harness/isolation/subprocess.h"
#include "tools/app/contract_trial.h"
#include "tools/app/contract_upkeep.h"
#include "tools/cli/command.h"
#include "tools/report/phrases.h"
#include "tools/report/text.h"

namespace tilecheck {
namespace {

struct ContractOptions {
  Answers answers;
  uint64_t runs = 20000;
  CommonOptions common;
};

void PrintWrittenContract(const Contract& contract, const ContractOptions& options) {
  if (options.common.json) {
    fmt::print("{}", FormatJson({{"file", contract.source}, {"contract", ParseJson(contract.text, contract.source)}}));
    return;
  }
  fmt::print("wrote {}\n{}", ShortPath(contract.source), Indent(contract.text, 2));
  if (!contract.draft) return;
  const RunSpec& spec = options.common.spec;
  fmt::print(
      "A draft steers the search, and decides no verdict. Hold it against the operator's documents, add what tiling "
      "does not check, and then run: tilecheck contract {}{} --reviewed\n",
      ShellQuote(spec.folder), spec.contract.empty() ? "" : " --contract " + ShellQuote(spec.contract));
}

Json TrialToJson(const ContractTrial& trial) {
  Json json = {{"op", trial.op},
               {"profile", trial.profile},
               {"file", trial.contract.source},
               {"draft", trial.contract.draft},
               {"given_calls", trial.given_calls},
               {"given_outside", Json::array()},
               {"drawn", trial.drawn},
               {"accepted", trial.accepted},
               {"refusals", Json::array()},
               {"left_open", trial.left_open},
               {"keys_only_outside", trial.keys_only_outside},
               {"lines_only_outside", Json::object()}};
  for (const CallOutside& call : trial.given_outside) {
    json["given_outside"].push_back({{"call", call.name}, {"reason", call.reason}});
  }
  for (const Refusal& refusal : trial.refusals) {
    json["refusals"].push_back(
        {{"reason", refusal.reason}, {"count", refusal.count}, {"example", ToString(refusal.example)}});
  }
  for (const SourceCoverage& source : trial.lines_only_outside)
    json["lines_only_outside"][source.file] = source.uncovered;
  return json;
}

void PrintTrial(const ContractTrial& trial) {
  constexpr size_t kRefusalsShown = 5;
  fmt::print("{}{}: {} on {}\n", ShortPath(trial.contract.source), trial.contract.draft ? " (a draft)" : "", trial.op,
             trial.profile);
  fmt::print("it holds {} of {}\n", trial.given_calls - trial.given_outside.size(),
             Counted(trial.given_calls, "given call"));
  for (const CallOutside& call : trial.given_outside) fmt::print("  {}: {}\n", call.name, call.reason);
  fmt::print("tiling accepts {} of {} drawn from it\n", trial.accepted, Counted(trial.drawn, "call"));
  for (size_t i = 0; i < std::min(trial.refusals.size(), kRefusalsShown); ++i) {
    const Refusal& refusal = trial.refusals[i];
    fmt::print("  {} refused: {}\n    such as {}\n", refusal.count, OneLine(refusal.reason), ToString(refusal.example));
  }
  if (!trial.left_open.empty()) fmt::print("it leaves open: {}\n", fmt::join(trial.left_open, ", "));
  if (!trial.keys_only_outside.empty()) {
    fmt::print("only calls outside it reached the tiling keys {}\n", fmt::join(trial.keys_only_outside, ", "));
  }
  for (const SourceCoverage& source : trial.lines_only_outside) {
    fmt::print("only calls outside it reached {}: {}\n", ShortPath(source.file), fmt::join(source.uncovered, ", "));
  }
}

RunStatus RunContract(const ContractOptions& options) {
  if (options.runs == 0) throw InputError("--runs: expected more than 0");
  RunSpec spec = options.common.spec;
  spec.writes_contract = true;
  TestSubject op(spec, LocalBackend());
  if (!options.answers.Empty()) {
    PrintWrittenContract(RecordAnswers(op, options.answers), options);
    return RunStatus::kClean;
  }
  if (WrittenContract(op).Empty()) {
    PrintWrittenContract(WriteDraft(op, options.runs), options);
    return RunStatus::kClean;
  }
  const ContractTrial trial = TryContract(op, options.runs);
  options.common.json ? fmt::print("{}", FormatJson(TrialToJson(trial))) : PrintTrial(trial);
  return trial.Status();
}

const SubcommandRegistration kContract([] {
  auto options = std::make_shared<ContractOptions>();
  RunSpec& spec = options->common.spec;
  Answers& answers = options->answers;
  return Subcommand{
      "contract", "Draft a contract of legal calls, test the one that there is, or record an answer in it",
      "  tilecheck contract cases/rms_norm\n  tilecheck contract ops/tile --add '{\"where\": [\"x.rank <= 8\"]}'",
      options->common.After(
          {{"OP", "The operator's folder", &spec.folder, true},
           {"--yes", "Answer the question of this saved finding with yes", &answers.yes, false, "FILE"},
           {"--no", "Answer the question of this saved finding with no", &answers.no, false, "FILE"},
           {"--add", "Add this line, as a question prints it, to every form", &answers.lines, false, "JSON"},
           {"--reviewed", "Let a draft count from now on", &answers.reviewed},
           {"--cases", "More calls that people make: a case file, or a folder of them", &spec.cases, false, "FILE"},
           {"--runs", "How many cases a search for accepted calls tries (default 20000)", &options->runs, false, "N"},
           {"--seed", "Seed of the search (default 1)", &spec.seed, false, "N"}}),
      [options] { return RunContract(*options); }};
});

}  // namespace
}  // namespace tilecheck

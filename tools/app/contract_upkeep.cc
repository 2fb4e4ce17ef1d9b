#include "tools/app/contract_upkeep.h"

#include <fmt/format.h>

#include "fuzzers/drafting/draft.h"
#include "fuzzers/triage/triage.h"
#include "harness/contract/contract_text.h"
#include "harness/files/folder_lock.h"
#include "harness/files/text_file.h"
#include "tools/app/search.h"
#include "tools/app/search_hints.h"
#include "tools/app/seeds.h"
#include "tools/app/spec/finding_file.h"

namespace tilecheck {
namespace {

Json LineThatAnswers(const std::string& path, bool is_yes, const std::string& type) {
  const FindingFile file = ReadFindingFile(path);
  if (file.spec.op_type != type)
    throw InputError(fmt::format("{}: is a finding of {}, not of {}", path, file.spec.op_type, type));
  const std::optional<OpenQuestion>& question = file.reproducer.finding.reach.question;
  if (!question) throw InputError(path + ": the finding asks no question");
  const std::string& answer = is_yes ? question->if_yes : question->if_no;
  if (!answer.starts_with('{'))
    throw InputError(fmt::format("{}: no line of a contract answers this question. {}", path, answer));
  return ParseJson(answer, path);
}

}  // namespace

Contract WrittenContract(TestSubject& op) {
  ReadSeedFiles(op);  // They may name the type.
  return op.Files().ContractFor(op.Type().empty() ? op.Open(op.DefaultChip()).signature.type : op.Type());
}

Contract WriteDraft(TestSubject& op, uint64_t runs) {
  const uint64_t seed = op.Spec().seed.value_or(1);
  OperatorResult remarks;
  const std::vector<Case> seeds = GatherSeeds(op, op.DefaultChip(), seed, remarks);
  const Instance& instance = op.Open(op.DefaultChip());
  const OpSignature& signature = instance.signature;
  if (!signature.has_op_def) throw InputError(signature.type + " has no OpDef to name its tensors and attributes");
  SearchHints hints = GatherHints(op, instance, seeds);
  hints.sources.found = ExploreChip(op, instance.profile, seeds, hints.for_generator, seed, {.runs = runs});
  const Relations relations = LearnRelations(*op.Open(instance.profile).worker, signature, hints.sources);

  DraftSources sources{signature, instance.profile, relations};
  sources.is_accepted = [&](const Case& call) {
    const Outcome outcome = instance.worker->RunWarm(call, Depth::kQuick);
    // Only tiling's own refusal shows a limit, so a call that is too large for the device counts as accepted.
    return outcome.Accepted();
  };
  std::ranges::copy_if(hints.sources.seeds, std::back_inserter(sources.given), sources.is_accepted);
  sources.accepted = sources.given;
  std::ranges::move(hints.sources.found, std::back_inserter(sources.accepted));
  if (sources.accepted.empty()) {
    throw HarnessError(
        "the operator accepted no call, so there is nothing to draft from; give one with --cases, give more --runs, or "
        "write the contract from the operator's documents");
  }
  const std::filesystem::path file = op.Files().NewContractFile(signature.type);
  Contract draft = DraftContract(sources, file);
  WriteFileAtomically(file, draft.text);
  return draft;
}

Contract RecordAnswers(TestSubject& op, const Answers& answers) {
  ReadSeedFiles(op);
  const Instance& instance = op.Open(op.DefaultChip());
  const std::string& type = instance.signature.type;
  std::vector<Json> lines;
  lines.reserve(answers.yes.size() + answers.no.size() + answers.lines.size());
  for (const std::string& path : answers.yes) lines.push_back(LineThatAnswers(path, true, type));
  for (const std::string& path : answers.no) lines.push_back(LineThatAnswers(path, false, type));
  for (const std::string& text : answers.lines) {
    if (!lines.emplace_back(ParseJson(text, "--add")).is_object()) {
      throw InputError(R"(--add: expected keys of a form, such as {"where": ["window <= 64"]})");
    }
  }
  for (const Json& line : lines) {
    if (CompactJson(line).find(CompactJson(kToFillIn)) == std::string::npos) continue;
    throw InputError(
        fmt::format("put the dims in place of \"{}\", and give the line with --add: {}", kToFillIn, CompactJson(line)));
  }

  const std::filesystem::path new_file = op.Files().NewContractFile(type);
  const FolderLock lock(new_file.parent_path(), FolderLock::Use::kUsersFiles);
  Contract contract = op.Files().ContractFor(type);
  if (contract.Empty() && lines.empty()) throw InputError("--reviewed: " + type + " has no contract yet");
  if (contract.Empty()) contract = {.source = new_file, .op = type};
  for (const Json& line : lines) contract = WithLine(contract, line);
  if (answers.reviewed) contract = AsReviewed(contract);
  BindContract(contract, *instance.worker, instance.signature, instance.profile);
  WriteFileAtomically(contract.source, contract.text);
  return contract;
}

}  // namespace tilecheck

#include "tools/app/contract_trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "fuzzers/generation/within_contract.h"
#include "tools/app/corpus_reach.h"
#include "tools/app/search.h"
#include "tools/app/search_hints.h"
#include "tools/app/seeds.h"
#include "tools/import/seeds.h"

namespace tilecheck {
namespace {

constexpr size_t kCallsDrawn = 1000;

// A call that tiling refuses is a test of a check, and belongs outside.
void TryGivenCalls(TestSubject& op, const std::vector<CaseFile>& files, const Instance& instance,
                   ContractTrial& trial) {
  const auto try_call = [&](const std::string& name, const Case& call) {
    for (const Case& bound : ThoseThatBind({call}, instance.signature)) {
      if (bound.generated || instance.worker->RunWarm(bound, Depth::kQuick).status == Status::kRejected) continue;
      ++trial.given_calls;
      const ContractMatch match = instance.contract.Match(bound);
      if (match.IsOutside()) trial.given_outside.push_back({name, instance.contract.WhyOutside(match)});
    }
  };
  for (const CaseFile& file : files) {
    for (const Case& call : file.cases) try_call(CaseContext(file.path, call.name), call);
  }
  for (const Case& row : op.Spec().no_seeds ? std::vector<Case>{} : TtkSeeds(op.Folder().path, instance.signature)) {
    try_call(fmt::format("the TTK row \"{}\"", row.name), row);
  }
}

std::vector<std::string> PartsLeftOpen(const BoundContract& contract) {
  const OpSignature& signature = contract.Signature();
  std::vector<std::string> open;
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(open, name) == 0) open.push_back(name);
  };
  for (const contracts::CallForm& form : contract.Forms()) {
    const contracts::SettledParts settled = contracts::PartsWithRules(form);
    for (size_t port = 0; port < form.ports.size(); ++port) {
      const bool is_inferred = port >= signature.inputs.size() && signature.has_infer_shape;
      if (!settled.shapes[port] && !is_inferred) add(contracts::SpecOfPort(signature, port).name);
    }
    for (size_t i = 0; i < signature.attrs.size(); ++i) {
      if (!settled.attributes[i] && !signature.attrs[i].is_private) add(signature.attrs[i].name);
    }
  }
  return open;
}

std::pair<std::string, std::string> PlaceAndReasonOfRefusal(const Outcome& outcome) {
  const auto error = std::ranges::find(outcome.log, LogLevel::kError, &LogLine::level);
  if (!outcome.unsupported.empty()) return {outcome.unsupported, "tilecheck does not implement " + outcome.unsupported};
  if (!outcome.incomplete.empty()) return {"incomplete", outcome.incomplete};
  if (outcome.Accepted()) return {"out of contract", outcome.contract_breach};
  if (error != outcome.log.end()) return {error->Origin(), error->text};
  const std::string ending = ToString(outcome.status) + " in " + ToString(outcome.stage);
  return {ending, ending};
}

void TryDrawnCalls(const Instance& instance, const std::vector<Case>& accepted, uint64_t seed, ContractTrial& trial) {
  std::map<std::string, Refusal> refusals;
  for (const Case& call : DrawTypicalCalls(instance.contract, accepted, seed, kCallsDrawn)) {
    const Outcome outcome = instance.worker->RunWarm(call, Depth::kQuick);
    ++trial.drawn;
    if (AcceptedInContract(outcome)) {
      ++trial.accepted;
      continue;
    }
    const auto [place, reason] = PlaceAndReasonOfRefusal(outcome);
    ++refusals.try_emplace(place, Refusal{reason, 0, call}).first->second.count;
  }
  for (auto& [place, refusal] : refusals) trial.refusals.push_back(std::move(refusal));
  std::ranges::sort(trial.refusals, std::greater(), &Refusal::count);
}

void CompareReach(TestSubject& op, const Instance& instance, const std::vector<Case>& accepted, ContractTrial& trial) {
  std::vector<Case> inside;
  std::vector<Case> outside;
  for (const Case& call : accepted) (instance.contract.Match(call).IsOutside() ? outside : inside).push_back(call);
  if (outside.empty()) return;
  const auto key_of = [&](const Case& call) { return instance.worker->RunWarm(call, Depth::kQuick).plan.tiling_key; };
  for (const Case& call : outside) trial.keys_only_outside.insert(key_of(call));
  for (const Case& call : inside) trial.keys_only_outside.erase(key_of(call));
  LineCoverage by_inside;
  LineCoverage by_outside;
  AddLineCoverage(op, instance.profile, inside, by_inside);
  AddLineCoverage(op, instance.profile, outside, by_outside);
  for (const auto& [file, lines] : by_outside) {
    SourceCoverage source{file};
    std::ranges::set_difference(lines.hit, by_inside[file].hit, std::back_inserter(source.uncovered));
    if (!source.uncovered.empty()) trial.lines_only_outside.push_back(std::move(source));
  }
}

}  // namespace

RunStatus ContractTrial::Status() const {
  if (!given_outside.empty()) return RunStatus::kFailed;
  return accepted == 0 ? RunStatus::kIncomplete : RunStatus::kClean;
}

ContractTrial TryContract(TestSubject& op, uint64_t runs) {
  const std::vector<CaseFile> files = ReadSeedFiles(op);
  const uint64_t seed = op.Spec().seed.value_or(1);
  OperatorResult remarks;
  const std::vector<Case> seeds = GatherSeeds(op, op.DefaultChip(), seed, remarks);
  const Instance& instance = op.Open(op.DefaultChip());
  ContractTrial trial{instance.signature.type, instance.profile.name, instance.contract.Source()};
  if (instance.contract.Empty()) {
    throw InputError(
        fmt::format("{}: no form is for {}; name another chip with --profile", trial.contract.source, trial.profile));
  }
  TryGivenCalls(op, files, instance, trial);
  trial.left_open = PartsLeftOpen(instance.contract);

  GeneratorHints hints = GatherHints(op, instance, seeds).for_generator;
  std::vector<Case> accepted = ExploreChip(op, instance.profile, seeds, hints, seed, {.runs = runs});
  TryDrawnCalls(op.Open(instance.profile), accepted, seed, trial);
  hints.contract = {};
  std::ranges::move(ExploreChip(op, instance.profile, accepted, hints, seed, {.runs = runs}),
                    std::back_inserter(accepted));
  CompareReach(op, op.Open(instance.profile), accepted, trial);
  return trial;
}

}  // namespace tilecheck

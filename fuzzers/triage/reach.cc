#include "fuzzers/triage/reach.h"

#include <algorithm>

#include "fuzzers/triage/doubts.h"
#include "harness/contract/relations/cause.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

// One repair can undo an earlier one, so the doubts are gone through until the case stays as it is.
constexpr int kMostRepairRounds = 3;

// The parts of a case that tiling sees.
auto CallOf(const Case& bound_case) {
  return std::tie(bound_case.inputs, bound_case.outputs, bound_case.attrs, bound_case.compile_info);
}

// A baseline does not say which of its cases were the user's own, and a search may draw one of those again.
const Case* FindGiven(const Knowledge& knowledge, const Case& bound_case) {
  const auto given = std::ranges::find(knowledge.given, CallOf(bound_case), CallOf);
  return given == knowledge.given.end() ? nullptr : &*given;
}

// A relation is only a guess at what the contract would say, so it gives way where the contract speaks.
Knowledge BeyondTheContract(Knowledge knowledge, const FaultTrial& trial) {
  std::erase_if(knowledge.relations.list, [&](const Relation& relation) {
    using enum Relation::Kind;
    if (relation.kind == kTogether)
      return trial.HasSettledPresence(relation.subject) && trial.HasSettledPresence(relation.other);
    const bool has_other = relation.kind == kEqual || relation.kind == kMultiple || relation.kind == kSameShape;
    return trial.IsSettled(relation.subject) && (!has_other || trial.IsSettled(relation.other));
  });
  return knowledge;
}

std::optional<Doubt> FirstDoubtThatStands(FaultTrial& trial, const Knowledge& knowledge) {
  for (int round = 0; round < kMostRepairRounds; ++round) {
    const Case before = trial.Current();
    for (const auto find_doubt :
         {DoubtDtypes, DoubtRelations, DoubtContents, DoubtAttributes, DoubtLists, DoubtSizes}) {
      if (std::optional<Doubt> doubt = find_doubt(trial, knowledge)) return doubt;
    }
    if (trial.Current() == before) break;
  }
  return std::nullopt;
}

OpenQuestion QuestionOf(const Assumption& assumption, const OpSignature& signature) {
  if (!assumption.if_yes.empty() && signature.has_op_def)
    return {assumption.question, assumption.if_yes, assumption.if_no};
  return {assumption.question, "Refuse such a call in tiling, or keep the finding in a baseline.",
          "It is a bug. To vouch for the call, add it to the operator's cases without \"generated\"."};
}

// The odd size that makes a call an edge case, or the large one that spoils its arithmetic.
std::string CauseInTheSizes(const Relations& relations, const FaultTrial& trial, const CallReach& reach) {
  const Case& bound_case = trial.Current();
  if (reach.likelihood == Likelihood::kEdge) {
    const std::optional<OddSize> odd = FindExtremeSize(relations, bound_case, trial.CurrentOutcome().outputs);
    if (std::string cause = odd ? CauseOf(*odd, bound_case) : ""; !cause.empty()) return cause;
  }
  return CauseInSize(trial.Fault(), reach.likelihood, bound_case);
}

FoundReach Conclude(const FaultTrial& trial, const Relations& relations, CallReach reach,
                    const std::optional<Doubt>& doubt) {
  if (doubt && doubt->ruled_out.empty()) {
    reach.reachability = Reachability::kOpen;
    reach.question = QuestionOf(doubt->assumption, trial.Signature());
  } else if (doubt) {
    reach = {Reachability::kRuledOut, reach.input_class, Likelihood::kMalformed, doubt->ruled_out};
  }
  std::string cause;
  if (doubt || MayHaveACause(trial.Fault().kind))
    cause = doubt ? doubt->cause : CauseInTheSizes(relations, trial, reach);
  return {std::move(reach), std::move(cause), trial.Current(),
          doubt ? doubt->assumption.names : std::vector<std::string>{}};
}

}  // namespace

FoundReach ReachOf(Observer& observer, const BoundContract& contract, const KnowledgeSource& knowledge,
                   const Case& bound_case, const Outcome& outcome, const Finding& fault) {
  const Relations defaults = DefaultsOnly(observer.Signature(), contract);
  CallReach at_first_sight = ReachAtFirstSight(defaults, bound_case, outcome);
  FaultTrial trial(observer, contract, bound_case, outcome, fault);
  if (trial.ExtentOfFaultsTensor() == contracts::Extent::kPart) at_first_sight.reachability = Reachability::kIntended;
  if (!MayDoHarm(fault) || at_first_sight.reachability > Reachability::kOpen) {
    return Conclude(trial, defaults, at_first_sight, std::nullopt);
  }
  if (!bound_case.generated || bound_case.real_call || outcome.in_legal_domain) {
    FaultTrial on_the_side = trial;
    const std::optional<Doubt> doubt = DoubtCompileInfo(on_the_side);
    return Conclude(trial, defaults, at_first_sight, doubt ? doubt : DoubtGaps(trial));
  }
  if (const Case* given = FindGiven(knowledge(), bound_case))
    return ReachOf(observer, contract, knowledge, *given, outcome, fault);

  const Knowledge known = BeyondTheContract(knowledge(), trial);
  std::optional<Doubt> doubt = DoubtCompileInfo(trial);
  // A leak takes calls that differ, so a value or a size without which it goes away raises no doubt.
  if (!doubt)
    doubt = fault.kind == FindingKind::kStateLeak ? DoubtRelations(trial, known) : FirstDoubtThatStands(trial, known);
  if (!doubt) doubt = DoubtGaps(trial);
  if (!doubt && trial.RanOutOfWork())
    doubt = Doubt{"", {"Is this call one that nobody makes? It is too large for the experiments that would tell."}};
  CallReach reach = ReachAtFirstSight(known.relations, trial.Current(), trial.CurrentOutcome());
  if (reach.reachability == Reachability::kOpen) reach.reachability = Reachability::kPlain;
  return Conclude(trial, known.relations, std::move(reach), doubt);
}

}  // namespace tilecheck

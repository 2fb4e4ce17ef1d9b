#include "harness/relations/likelihood.h"

#include <algorithm>

#include "harness/relations/odd_size.h"
#include "harness/relations/relation_text.h"

namespace tilecheck {
namespace {

// `reason` is called only if there is a finding to put it in, since the search rates every case that it runs.
template <class Reason>
void SetLikelihood(Outcome& outcome, Likelihood likelihood, Reason reason) {
  outcome.likelihood = likelihood;
  if (outcome.findings.empty()) return;
  const std::string text = reason();
  for (Finding& finding : outcome.findings) {
    // A property whose own domain spells out the shapes has overruled the contract.
    const bool overruled = finding.input_class < outcome.input_class && likelihood == Likelihood::kMalformed;
    finding.likelihood = overruled ? Likelihood::kEdge : likelihood;
    finding.likelihood_reason = text;
  }
}

// Returns false if the case is in contract and none of its sizes is extreme.
bool RateContractAndSizes(const Relations& relations, const Case& bound_case, Outcome& outcome) {
  if (outcome.input_class == InputClass::kOutOfContract) {
    SetLikelihood(outcome, Likelihood::kMalformed, [&] { return outcome.contract_breach; });
    return true;
  }
  if (bound_case.real_call) return false;
  if (const auto odd = FindExtremeSize(relations, bound_case, outcome.outputs)) {
    SetLikelihood(outcome, Likelihood::kEdge, [&] { return Describe(*odd, bound_case); });
    return true;
  }
  if (outcome.input_class != InputClass::kEmpty) return false;
  SetLikelihood(outcome, Likelihood::kEdge, [] { return "every output is empty"; });
  return true;
}

void SetTypical(Outcome& outcome) {
  SetLikelihood(outcome, Likelihood::kTypical, [] { return ""; });
}

}  // namespace

const Relation* BrokenRelation(const Relations& relations, const Case& bound_case, const Outcome& outcome) {
  if (outcome.in_legal_domain || bound_case.real_call) return nullptr;
  const auto broken = std::ranges::find_if(relations.list, [&](const Relation& relation) {
    if (relation.evidence == Evidence::kChecks && outcome.Accepted()) return false;
    return !Holds(relation, bound_case) &&
           (relation.evidence == Evidence::kNames || relations.modes.contains(ModeOf(bound_case)));
  });
  return broken == relations.list.end() ? nullptr : &*broken;
}

const Finding* ReadPastRank(const Relations& relations, const Outcome& outcome) {
  if (relations.always_reads_past_rank || outcome.in_legal_domain) return nullptr;
  const auto read = std::ranges::find(outcome.findings, FindingKind::kDimPastRank, &Finding::kind);
  return read == outcome.findings.end() ? nullptr : &*read;
}

bool KeepsRelations(const Relations& relations, const Case& bound_case, const Outcome& outcome) {
  return outcome.input_class != InputClass::kOutOfContract &&
         (bound_case.real_call || ReadPastRank(relations, outcome) == nullptr) &&
         BrokenRelation(relations, bound_case, outcome) == nullptr;
}

void Rate(const Relations& relations, const Case& bound_case, Outcome& outcome) {
  if (bound_case.real_call || outcome.input_class == InputClass::kOutOfContract) {
    return RateGivenCase(relations, bound_case, outcome);
  }
  if (const Finding* read = ReadPastRank(relations, outcome)) {
    return SetLikelihood(outcome, Likelihood::kMalformed, [&] { return read->message; });
  }
  if (const Relation* broken = BrokenRelation(relations, bound_case, outcome)) {
    return SetLikelihood(outcome, Likelihood::kMalformed,
                         [&] { return "real calls keep " + Describe(*broken, bound_case); });
  }
  if (RateContractAndSizes(relations, bound_case, outcome)) return;
  const std::optional<OddSize> width = FindOddWidth(relations, bound_case);
  if (!width || outcome.in_legal_domain) return SetTypical(outcome);
  SetLikelihood(outcome, Likelihood::kEdge, [&] { return Describe(*width, bound_case); });
}

void RateGivenCase(const Relations& relations, const Case& bound_case, Outcome& outcome) {
  if (!RateContractAndSizes(relations, bound_case, outcome)) SetTypical(outcome);
}

}  // namespace tilecheck

#include "harness/contract/relations/likelihood.h"

#include <algorithm>

#include "harness/contract/relations/cause.h"
#include "harness/contract/relations/relation_text.h"
#include "harness/model/kernel_kinds.h"

namespace tilecheck {
namespace {

struct Explanation {
  std::string reason{};
  std::string cause{};  // Empty if a large size may be the cause, or nothing in the case is.
};

// `explain` is called only if there is a finding to put its result in, since the search rates every case that it runs.
template <class Explain>
void SetLikelihood(const Case& bound_case, Outcome& outcome, Likelihood likelihood, Explain explain) {
  outcome.likelihood = likelihood;
  if (outcome.findings.empty()) return;
  const Explanation explanation = explain();
  for (Finding& finding : outcome.findings) {
    // A property whose own domain spells out the shapes has overruled the contract.
    const bool overruled = finding.input_class < outcome.input_class && likelihood == Likelihood::kMalformed;
    finding.likelihood = overruled ? Likelihood::kEdge : likelihood;
    finding.likelihood_reason = explanation.reason;
    if (!MayHaveACause(finding.kind)) continue;
    finding.cause = explanation.cause.empty() ? CauseInSize(finding, bound_case) : explanation.cause;
  }
}

void SetOddSize(const Case& bound_case, Outcome& outcome, const OddSize& odd) {
  SetLikelihood(bound_case, outcome, Likelihood::kEdge,
                [&] { return Explanation{Describe(odd, bound_case), CauseOf(odd, bound_case)}; });
}

void SetTypical(const Case& bound_case, Outcome& outcome) {
  SetLikelihood(bound_case, outcome, Likelihood::kTypical, [] { return Explanation{}; });
}

// Returns false if the case is in contract and none of its sizes is extreme.
bool RateContractAndSizes(const Relations& relations, const Case& bound_case, Outcome& outcome) {
  if (outcome.input_class == InputClass::kOutOfContract) {
    SetLikelihood(bound_case, outcome, Likelihood::kMalformed, [&] { return Explanation{outcome.contract_breach}; });
    return true;
  }
  if (bound_case.real_call) return false;
  if (const auto odd = FindExtremeSize(relations, bound_case, outcome.outputs)) {
    SetOddSize(bound_case, outcome, *odd);
    return true;
  }
  if (outcome.input_class != InputClass::kEmpty) return false;
  SetLikelihood(bound_case, outcome, Likelihood::kEdge, [] { return Explanation{"every output is empty"}; });
  return true;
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
    return SetLikelihood(bound_case, outcome, Likelihood::kMalformed,
                         [&] { return Explanation{read->message, "the rank of " + read->subject}; });
  }
  if (const Relation* broken = BrokenRelation(relations, bound_case, outcome)) {
    return SetLikelihood(bound_case, outcome, Likelihood::kMalformed, [&] {
      return Explanation{"real calls keep " + Describe(*broken, bound_case), CauseOf(*broken, bound_case)};
    });
  }
  if (const auto lone = outcome.in_legal_domain ? std::nullopt : FindLoneSize(relations, bound_case, outcome.outputs)) {
    return SetLikelihood(bound_case, outcome, Likelihood::kMalformed, [&] {
      return Explanation{Describe(*lone, bound_case) + ", and no other tensor is that large"};
    });
  }
  if (RateContractAndSizes(relations, bound_case, outcome)) return;
  const std::optional<OddSize> width = outcome.in_legal_domain ? std::nullopt : FindOddWidth(relations, bound_case);
  width ? SetOddSize(bound_case, outcome, *width) : SetTypical(bound_case, outcome);
}

void RateGivenCase(const Relations& relations, const Case& bound_case, Outcome& outcome) {
  if (!RateContractAndSizes(relations, bound_case, outcome)) SetTypical(bound_case, outcome);
}

void KeepLowerRating(const Finding& earlier, Finding& finding) {
  // Only a search can tell which of a kernel's faults go together.
  if (IsKernelKind(finding.kind) && earlier.kind == finding.kind && earlier.subject == finding.subject)
    finding.cause = earlier.cause;
  if (earlier.likelihood <= finding.likelihood) return;
  finding.likelihood = earlier.likelihood;
  finding.likelihood_reason = earlier.likelihood_reason;
  if (MayHaveACause(finding.kind)) finding.cause = earlier.cause;
}

Relations DefaultsOnly(const OpSignature& signature) {
  Relations relations;
  for (const AttrSpec& spec : signature.attrs) relations.defaults.push_back(spec.default_value);
  return relations;
}

}  // namespace tilecheck

#include "harness/contract/relations/likelihood.h"

#include <algorithm>

#include "harness/model/names.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

bool IsVouchedFor(const Case& bound_case, const Outcome& outcome) {
  return !bound_case.generated || bound_case.real_call || outcome.in_legal_domain;
}

// The user vouches for the widths of a call that they give, and a profiler for all its sizes.
std::optional<OddSize> FindOddSize(const Relations& relations, const Case& bound_case, const Outcome& outcome) {
  if (bound_case.real_call) return std::nullopt;
  if (auto extreme = FindExtremeSize(relations, bound_case, outcome.outputs)) return extreme;
  return IsVouchedFor(bound_case, outcome) ? std::nullopt : FindOddWidth(relations, bound_case);
}

bool LooksMalformed(const Relations& relations, const Case& bound_case, const Outcome& outcome) {
  return ReadPastRank(relations, outcome) != nullptr || BrokenRelation(relations, bound_case, outcome) != nullptr ||
         FindLoneSize(relations, bound_case, outcome.outputs);
}

// A kernel goes wrong on any tensor that is too short, which tiling may never look at.
bool HasTensorOfUnknownSize(const Relations& relations, const Case& bound_case) {
  return std::ranges::any_of(UnrelatedPorts(relations, bound_case), [&](const std::string& name) {
    const Port* port = FindNamed(bound_case.inputs, name);
    if (port == nullptr) port = FindNamed(bound_case.outputs, name);
    return port == nullptr || !IsScalarOrLikeTheData(*port, bound_case);
  });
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

CallReach ReachAtFirstSight(const Relations& relations, const Case& bound_case, const Outcome& outcome) {
  if (outcome.input_class == InputClass::kOutOfContract) {
    return {Reachability::kRuledOut, outcome.input_class, Likelihood::kMalformed, outcome.contract_breach};
  }
  CallReach reach{IsVouchedFor(bound_case, outcome) ? Reachability::kVouched : Reachability::kOpen,
                  outcome.input_class};
  const std::optional<OddSize> odd = FindOddSize(relations, bound_case, outcome);
  if (odd) reach.reason = Describe(*odd, bound_case);
  // A profiler records only calls that were tiled.
  if (outcome.input_class == InputClass::kEmpty && !bound_case.real_call) {
    reach.reachability = Reachability::kNotTiled;
    if (!odd) reach.reason = "every output is empty";
  }
  if (!reach.reason.empty()) reach.likelihood = Likelihood::kEdge;
  return reach;
}

bool IsScalarOrLikeTheData(const Port& port, const Case& bound_case) {
  if (port.tensors.size() == 1 && ElementCount(port.tensors[0].shape) == 1) return true;
  const Port* data = LeadingInput(bound_case);
  return data != nullptr && std::ranges::equal(port.tensors, data->tensors, {}, &Tensor::shape, &Tensor::shape);
}

void Rate(const Relations& relations, const Case& bound_case, Outcome& outcome) {
  const bool is_vouched_for = IsVouchedFor(bound_case, outcome);
  const bool looks_malformed = outcome.input_class == InputClass::kOutOfContract ||
                               (!is_vouched_for && LooksMalformed(relations, bound_case, outcome));
  if (looks_malformed) {
    outcome.likelihood = Likelihood::kMalformed;
  } else {
    const bool is_odd = outcome.input_class == InputClass::kEmpty || FindOddSize(relations, bound_case, outcome);
    outcome.likelihood = is_odd ? Likelihood::kEdge : Likelihood::kTypical;
  }
  // A search rates every case that it runs, and most have no finding.
  for (Finding& finding : outcome.findings) {
    CallReach reach{Reachability::kVouched, outcome.input_class, outcome.likelihood};
    if (outcome.input_class >= InputClass::kEmpty) {
      reach.reachability =
          outcome.input_class == InputClass::kEmpty ? Reachability::kNotTiled : Reachability::kRuledOut;
    } else if (!is_vouched_for) {
      const bool is_doubtful =
          looks_malformed || (!finding.tensor.empty() && HasTensorOfUnknownSize(relations, bound_case));
      reach.reachability = is_doubtful ? Reachability::kOpen : Reachability::kPlain;
    }
    finding = Judge(std::move(finding), std::move(reach), kDefaultGate);
  }
}

Relations DefaultsOnly(const OpSignature& signature) {
  Relations relations;
  for (const AttrSpec& spec : signature.attrs) relations.defaults.push_back(spec.default_value);
  return relations;
}

}  // namespace tilecheck

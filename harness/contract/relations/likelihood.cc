#include "harness/contract/relations/likelihood.h"

#include <algorithm>

#include "harness/contract/relations/refusal.h"
#include "harness/model/names.h"
#include "harness/verdict/judge.h"

namespace tilecheck {
namespace {

// What people say of a call.
struct Testimony {
  bool vouches = false;
  ContractMatch by_contract{};  // Unknown unless the contract has a say.
};

// A call that somebody gave is vouched for even outside the contract, so that a mistake in the contract hides nothing.
Testimony TestimonyOn(const BoundContract& contract, const Case& bound_case, const Outcome& outcome) {
  if (!bound_case.generated || bound_case.real_call || outcome.in_legal_domain) return {true};
  if (!contract.Counts()) return {};
  const ContractMatch match = contract.Match(bound_case);
  return {match.IsInside() && SettlesWholeCall(contract, *match.form, bound_case), match};
}

bool ListsWidths(const contracts::CallForm& form) {
  if (form.ports.empty() || !form.ports[0].shape || form.ports[0].shape->items.empty()) return false;
  const contracts::Pattern::Item& width = form.ports[0].shape->items.back();
  if (width.group) return false;
  const contracts::ExpressionNode& node = width.number.Root();
  if (node.kind == contracts::ExpressionNode::Kind::kName && node.reading == contracts::Reading::kSize) {
    return !form.sizes[node.index].rule.choices.empty();
  }
  return node.kind == contracts::ExpressionNode::Kind::kNumber;
}

// The user vouches for the widths of a call that they give, and a profiler for all its sizes.
std::optional<OddSize> FindOddSize(const Relations& relations, const Case& bound_case, const Outcome& outcome,
                                   const Testimony& testimony) {
  if (bound_case.real_call) return std::nullopt;
  if (auto extreme = FindExtremeSize(relations, bound_case, outcome.outputs)) return extreme;
  // A contract says that a width is legal, and not that a model has it, unless it lists the widths.
  const bool is_by_contract = testimony.by_contract.IsInside();
  if (is_by_contract ? ListsWidths(*testimony.by_contract.form) : testimony.vouches) return std::nullopt;
  return FindOddWidth(relations, bound_case);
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
    return !Holds(relation, bound_case) && relations.modes.contains(ModeOf(bound_case));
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
  const Testimony testimony = TestimonyOn(relations.contract, bound_case, outcome);
  if (testimony.by_contract.IsOutside()) {
    return {Reachability::kRuledOut, InputClass::kOutOfContract, Likelihood::kMalformed,
            relations.contract.WhyOutside(testimony.by_contract)};
  }
  CallReach reach{testimony.vouches ? Reachability::kVouched : Reachability::kOpen, outcome.input_class};
  const std::optional<OddSize> odd = FindOddSize(relations, bound_case, outcome, testimony);
  if (odd) reach.reason = Describe(*odd, bound_case);
  // A profiler records only calls that were tiled.
  if (outcome.input_class == InputClass::kEmpty && !bound_case.real_call) {
    reach.reachability = Reachability::kNotTiled;
    if (!odd) reach.reason = "every output is empty";
  }
  if (!reach.reason.empty()) reach.likelihood = Likelihood::kEdge;
  return reach;
}

std::string PortOfTensor(const std::string& tensor) { return tensor.substr(0, tensor.find('[')); }

contracts::Extent ExtentOfTensor(const BoundContract& contract, const Case& bound_case, const Finding& fault) {
  const bool is_unread = fault.kind == FindingKind::kKernelUnread;
  const bool is_unwritten = fault.kind == FindingKind::kKernelUnwritten || fault.kind == FindingKind::kKernelUntouched;
  if (!(is_unread || is_unwritten) || !contract.Counts()) return contracts::Extent::kNotSaid;
  const std::vector<Port>& ports = is_unread ? bound_case.inputs : bound_case.outputs;
  const Port* port = FindNamed(ports, PortOfTensor(fault.tensor));
  const ContractMatch match = contract.Match(bound_case);
  if (port == nullptr || !match.IsInside()) return contracts::Extent::kNotSaid;
  const size_t first = is_unread ? 0 : bound_case.inputs.size();
  return match.form->ports[first + static_cast<size_t>(port - ports.data())].touched;
}

bool IsScalarOrLikeTheData(const Port& port, const Case& bound_case) {
  if (port.tensors.size() == 1 && ElementCount(port.tensors[0].shape) == 1) return true;
  const Port* data = LeadingInput(bound_case);
  return data != nullptr && std::ranges::equal(port.tensors, data->tensors, {}, &Tensor::shape, &Tensor::shape);
}

void Rate(const Relations& relations, const Case& bound_case, Outcome& outcome) {
  const Testimony testimony = TestimonyOn(relations.contract, bound_case, outcome);
  const bool is_vouched_for = testimony.vouches;
  const bool is_ruled_out = outcome.input_class == InputClass::kOutOfContract || testimony.by_contract.IsOutside();
  const bool looks_malformed = is_ruled_out || (!is_vouched_for && LooksMalformed(relations, bound_case, outcome));
  if (looks_malformed) {
    outcome.likelihood = Likelihood::kMalformed;
  } else {
    const bool is_odd =
        outcome.input_class == InputClass::kEmpty || FindOddSize(relations, bound_case, outcome, testimony);
    outcome.likelihood = is_odd ? Likelihood::kEdge : Likelihood::kTypical;
  }
  // A search rates every case that it runs, and most have no finding.
  for (Finding& finding : outcome.findings) {
    CallReach reach{Reachability::kVouched, outcome.input_class, outcome.likelihood};
    if (is_ruled_out || outcome.input_class == InputClass::kEmpty) {
      reach.reachability = is_ruled_out ? Reachability::kRuledOut : Reachability::kNotTiled;
    } else if (ExtentOfTensor(relations.contract, bound_case, finding) == contracts::Extent::kPart) {
      reach.reachability = Reachability::kIntended;
    } else if (!is_vouched_for) {
      const bool is_doubtful =
          looks_malformed || (!finding.tensor.empty() && HasTensorOfUnknownSize(relations, bound_case));
      reach.reachability = is_doubtful ? Reachability::kOpen : Reachability::kPlain;
    }
    finding = Judge(std::move(finding), std::move(reach), kDefaultGate);
  }
}

Relations DefaultsOnly(const OpSignature& signature, const BoundContract& contract) {
  Relations relations{.contract = contract};
  for (const AttrSpec& spec : signature.attrs) relations.defaults.push_back(spec.default_value);
  return relations;
}

}  // namespace tilecheck

// Doubts about the shapes and the presence of tensors.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fuzzers/generation/restore.h"
#include "fuzzers/triage/doubts.h"
#include "harness/contract/relations/cause.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/contract/relations/relation_text.h"
#include "harness/files/json.h"
#include "harness/model/kernel_kinds.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

// What a tensor's shape most often is, in terms of another's.
std::vector<Assumption> UsualTies(const std::string& name, const Port& other) {
  const auto tie = [&](std::string_view words, const std::string& condition) {
    return AssumeCondition(fmt::format("Does `{}` always have {} `{}`?", name, words, other.name),
                           fmt::format(fmt::runtime(condition), name, other.name), {name, other.name});
  };
  if (other.name == name || other.tensors.empty() || other.tensors[0].infer_shape) return {};
  // A tensor that is larger than it need be repairs a case too, so the ties that ask for less come first.
  return {tie("as many elements as the last dim of", "{0}.elements == {1}.shape[-1]"),
          tie("as many elements as dim 0 of", "{0}.elements == {1}.shape[0]"),
          tie("one element for each row of", "{0}.elements * {1}.shape[-1] == {1}.elements"),
          tie("the shape of", "{0}.shape == {1}.shape"),
          tie("the last dim of", "{0}.shape[-1] == {1}.shape[-1]"),
          tie("the dim 0 of", "{0}.shape[0] == {1}.shape[0]")};
}

// Asks about the tie to another tensor that repairs the case, if there is one among the usual.
Doubt DoubtAboutShape(FaultTrial& trial, const Knowledge& knowledge, const Term& port) {
  constexpr size_t kMostTiesTried = 18;
  const std::string name = NameOf(port, trial.Current());
  std::vector<Assumption> ties;
  for (const std::vector<Port>* ports : {&trial.Current().inputs, &trial.Current().outputs}) {
    for (const Port& other : *ports) {
      if (ties.size() < kMostTiesTried) std::ranges::move(UsualTies(name, other), std::back_inserter(ties));
    }
  }
  if (ElementCount(TensorOf(port, trial.Current())->shape) == 0) {
    ties.insert(ties.begin(),
                AssumeCondition(fmt::format("Does `{}` always have elements?", name), name + ".elements > 0", {name}));
  }
  const std::optional<Assumption> tie = FirstThatRepairs(trial, knowledge, ties);
  return {"the shape of " + name, tie ? *tie : AssumeSomeShape(port, trial.Current())};
}

const Port& PortAt(const Term& port, const Case& bound_case) {
  return (port.owner == Term::Owner::kInput ? bound_case.inputs : bound_case.outputs)[port.index];
}

std::optional<Term> FindPort(const std::string& tensor_name, const Case& bound_case) {
  const std::string name = PortOfTensor(tensor_name);
  for (const Term::Owner owner : {Term::Owner::kInput, Term::Owner::kOutput}) {
    const std::vector<Port>& ports = owner == Term::Owner::kInput ? bound_case.inputs : bound_case.outputs;
    if (const Port* port = FindNamed(ports, name)) return Term{owner, static_cast<uint32_t>(port - ports.data())};
  }
  return std::nullopt;
}

std::vector<Case> WithShapes(const Term& port, const std::vector<Dims>& shapes, const Case& bound_case) {
  std::vector<Case> cases;
  for (const Dims& shape : shapes) {
    if (Case changed = bound_case; SetShape(port, shape, changed)) cases.push_back(std::move(changed));
  }
  return cases;
}

// The shape of the data, one of its rows, and a single value.
std::vector<Dims> UsualShapes(const Case& bound_case) {
  const Port* data = LeadingInput(bound_case);
  if (data == nullptr || data->tensors[0].OriginShape().empty()) return {{1}};
  const Dims& shape = data->tensors[0].OriginShape();
  return {shape, {shape.back()}, {1}};
}

// Whether the operator compares the tensor with anything, as it does with one that broadcasts.
bool IsShapeChecked(FaultTrial& trial, const Term& port) {
  const Dims shape = TensorOf(port, trial.Current())->OriginShape();
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] > INT32_MAX) continue;
    Dims longer = shape;
    longer[axis] = 2 * shape[axis] + 3;
    for (const Case& changed : WithShapes(port, {longer}, trial.Current())) {
      if (trial.IsRefused(changed)) return true;
    }
  }
  return false;
}

// A relation may tie one dim of a tensor and leave another free. If the tensor can be made longer, and the case still
// keeps the relations and gets the same plan, then tiling never looked at that dim, and it may just be too short: a
// matrix that must be square, for one. A plan may round the size of its data up, so the data is made much longer.
// Tensors of the same shape, such as gamma and beta, grow together, since tiling may compare only them. The data is
// also tried alone.
bool IsSizeIgnored(FaultTrial& trial, const Term& term, const Relations& relations) {
  constexpr int64_t kFactorForTheData = 4096;
  const Case& bound_case = trial.Current();
  const Port* data = LeadingInput(bound_case);
  const Port& port = PortAt(term, bound_case);
  if (data == nullptr || port.tensors.size() != 1) return false;
  const Dims& shape = port.tensors[0].shape;
  const bool is_the_data = &port == data;
  if (port.tensors[0].value || (!is_the_data && shape == data->tensors[0].shape)) return false;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0 || shape[axis] > INT32_MAX) continue;
    for (const bool grows_alone : {false, true}) {
      if (grows_alone && !is_the_data) continue;
      Case changed = bound_case;
      for (Port& other : term.owner == Term::Owner::kInput ? changed.inputs : changed.outputs) {
        const bool is_alike = other.tensors.size() == 1 && !other.tensors[0].value && other.tensors[0].shape == shape;
        if (grows_alone ? other.name == port.name : is_alike)
          other.tensors[0].shape[axis] *= is_the_data ? kFactorForTheData : 2;
      }
      // The longer case is only an experiment, so it may well be too large for a device's memory.
      const Outcome longer = trial.Tile(changed);
      const Plan& plan = trial.CurrentOutcome().plan;
      if (longer.Accepted() && longer.plan.data == plan.data && longer.plan.block_dim == plan.block_dim &&
          BrokenRelation(relations, changed, longer) == nullptr) {
        return true;
      }
    }
  }
  return false;
}

// The tensor in which the kernel went wrong. Whether a bias or a scale may be a single value differs from operator to
// operator, and few of them check. Real calls leave an input empty only with the data, unless the operator provides for
// it.
std::optional<Doubt> DoubtKernelsTensor(FaultTrial& trial, const Knowledge& knowledge) {
  const Relations& relations = knowledge.relations;
  const std::optional<Term> port = FindPort(trial.Fault().tensor, trial.Current());
  if (!port || TensorOf(*port, trial.Current()) == nullptr || trial.IsTied(*port)) return std::nullopt;
  const Case& bound_case = trial.Current();
  const auto has_data = [](const Port& input) {
    return std::ranges::any_of(input.tensors, [](const Tensor& tensor) { return ElementCount(tensor.shape) != 0; });
  };
  const Port& tensors = PortAt(*port, bound_case);
  const int64_t elements = ElementCount(TensorOf(*port, bound_case)->shape).value_or(INT64_MAX);
  const bool is_input = port->owner == Term::Owner::kInput;
  const bool is_single_value = is_input && !tensors.is_list && &tensors != LeadingInput(bound_case) && elements == 1;
  const bool is_empty_alone = is_input && elements == 0 && std::ranges::any_of(bound_case.inputs, has_data);
  const bool is_unrelated = std::ranges::count(UnrelatedPorts(relations, bound_case), tensors.name) != 0;
  if (is_single_value || is_empty_alone || (is_unrelated && !IsShapeChecked(trial, *port)) ||
      IsSizeIgnored(trial, *port, relations)) {
    return DoubtAboutShape(trial, knowledge, *port);
  }
  return std::nullopt;
}

// A kernel may go wrong in one tensor because another has the wrong size. On the host, it must be shown that the size
// matters.
std::optional<Doubt> DoubtUnrelatedTensors(FaultTrial& trial, const Knowledge& knowledge) {
  for (const std::string& name : UnrelatedPorts(knowledge.relations, trial.Current())) {
    const std::optional<Term> port = FindPort(name, trial.Current());
    if (!port || trial.IsTied(*port) || IsScalarOrLikeTheData(PortAt(*port, trial.Current()), trial.Current()))
      continue;
    const std::vector<Dims> usual = UsualShapes(trial.Current());
    if (std::ranges::count(usual, TensorOf(*port, trial.Current())->OriginShape()) != 0) continue;
    const std::vector<Case> repairs = WithShapes(*port, usual, trial.Current());
    if (trial.AdoptIfFaultStays(repairs) || IsShapeChecked(trial, *port)) continue;
    if (!trial.Fault().tensor.empty() ||
        std::ranges::any_of(repairs, [&](const Case& changed) { return trial.FaultVanishes(changed); })) {
      return DoubtAboutShape(trial, knowledge, *port);
    }
  }
  return std::nullopt;
}

// A read past a single value may stay inside its allocation, and show only as junk in an output.
std::optional<Doubt> DoubtSingleValues(FaultTrial& trial, const Knowledge& knowledge) {
  if (trial.Fault().kind != FindingKind::kKernelJunk) return std::nullopt;
  const Case& bound_case = trial.Current();
  for (uint32_t index = 0; index < bound_case.inputs.size(); ++index) {
    const Port& input = bound_case.inputs[index];
    const Term port{Term::Owner::kInput, index};
    if (&input == LeadingInput(bound_case) || input.tensors.size() != 1 || trial.IsTied(port)) continue;
    if (ElementCount(input.tensors[0].shape).value_or(INT64_MAX) > 1) continue;
    if (std::ranges::any_of(WithShapes(port, UsualShapes(bound_case), bound_case),
                            [&](const Case& changed) { return trial.FaultVanishes(changed); })) {
      return DoubtAboutShape(trial, knowledge, port);
    }
  }
  return std::nullopt;
}

// An OpDef often calls a tensor optional that some modes need, and leaves it to the caller to give it in those.
std::optional<Doubt> DoubtAbsentTensors(FaultTrial& trial, const Knowledge& knowledge) {
  std::vector<Assumption> given;
  for (const Term::Owner owner : {Term::Owner::kInput, Term::Owner::kOutput}) {
    const std::vector<Port>& ports = owner == Term::Owner::kInput ? trial.Current().inputs : trial.Current().outputs;
    for (uint32_t index = 0; index < ports.size(); ++index) {
      const auto& [name, tensors, is_list] = ports[index];
      if ((!tensors.empty() && !tensors[0].is_null) || trial.HasSettledPresence({owner, index})) continue;
      given.push_back(AssumeCondition(fmt::format("Is `{}` always given?", name), name + ".present", {name}));
    }
  }
  if (given.empty()) return std::nullopt;
  const Assumption assumption = FirstThatRepairs(trial, knowledge, given).value_or(given.front());
  return Doubt{"the presence of " + assumption.names[0], assumption};
}

// Callers often fill the outputs of an empty input themselves, or refuse the call.
std::optional<Doubt> DoubtEmptyData(FaultTrial& trial) {
  const Port* data = LeadingInput(trial.Current());
  const auto is_empty = [](const Tensor& tensor) { return ElementCount(tensor.shape) == 0; };
  if (data == nullptr || !std::ranges::all_of(data->tensors, is_empty)) return std::nullopt;
  if (trial.IsSettled({Term::Owner::kInput, static_cast<uint32_t>(data - trial.Current().inputs.data())}))
    return std::nullopt;
  Case with_elements = trial.Current();
  for (std::vector<Port>* ports : {&with_elements.inputs, &with_elements.outputs}) {
    ForEachTensor(*ports, [](Tensor& tensor) {
      if (!tensor.value && !tensor.origin_shape) std::ranges::replace(tensor.shape, 0, 1);
    });
  }
  if (trial.AdoptIfFaultStays({with_elements})) return std::nullopt;
  return Doubt{"an empty " + data->name, AssumeCondition(fmt::format("Does `{}` always have elements?", data->name),
                                                         data->name + ".elements > 0", {data->name})};
}

// The operator reads a dim that the tensor lacks. The question is about the least rank at which it no longer does.
std::optional<Doubt> DoubtRank(FaultTrial& trial, const Finding& read) {
  constexpr size_t kMostDimsAdded = 5;
  const std::optional<Term> port = FindPort(read.subject, trial.Current());
  if (port && trial.IsSettled(*port)) return std::nullopt;
  const std::string cause = "the rank of " + read.subject;
  const Tensor* tensor = port ? TensorOf(*port, trial.Current()) : nullptr;
  if (tensor == nullptr) {
    return Doubt{cause, {fmt::format("Does `{}` always have a higher rank? Here, {}.", read.subject, read.message)}};
  }
  size_t needed = tensor->OriginShape().size() + 1;
  for (Dims shape = tensor->OriginShape(); shape.size() < tensor->OriginShape().size() + kMostDimsAdded;) {
    shape.push_back(1);
    const std::vector<Case> longer = WithShapes(*port, {shape}, trial.Current());
    const auto is_that_read = [&](const Finding& it) { return it.kind == read.kind && it.subject == read.subject; };
    if (longer.empty() || std::ranges::any_of(trial.Tile(longer[0]).findings, is_that_read)) continue;
    needed = shape.size();
    break;
  }
  const std::string name = NameOf(*port, trial.Current());
  return Doubt{cause, AssumeCondition(fmt::format("Does `{}` always have a rank of at least {}? Here, {}.", name,
                                                  needed, read.message),
                                      fmt::format("{}.rank >= {}", name, needed), {name})};
}

Assumption AssumeRelation(const Relation& relation, const Case& bound_case) {
  const std::string subject = NameOf(relation.subject, bound_case);
  Assumption assumption = AssumeCondition(fmt::format("Do real calls always keep {}?", Describe(relation, bound_case)),
                                          ConditionOf(relation, bound_case), {subject});
  if (relation.kind == Relation::Kind::kFixed && relation.subject.owner == Term::Owner::kAttribute) {
    assumption.if_yes = CompactJson({{"attrs", {{subject, relation.values}}}});
  }
  return assumption;
}

}  // namespace

std::optional<Doubt> DoubtRelations(FaultTrial& trial, const Knowledge& knowledge) {
  const Relations& relations = knowledge.relations;
  if (BrokenRelation(relations, trial.Current(), trial.CurrentOutcome()) != nullptr) {
    if (Case restored = trial.Current(); RestoreRelations(relations, restored)) trial.AdoptIfFaultStays({restored});
  }
  const Case& bound_case = trial.Current();
  if (const Finding* read = ReadPastRank(relations, trial.CurrentOutcome())) {
    if (auto doubt = DoubtRank(trial, *read)) return doubt;
  }
  const Relation* broken = BrokenRelation(relations, bound_case, trial.CurrentOutcome());
  if (broken == nullptr) return std::nullopt;
  const std::string relation = Describe(*broken, bound_case);
  Doubt doubt{CauseOf(*broken, bound_case), AssumeRelation(*broken, bound_case)};
  // A few values that were accepted do not show that no others are, so only a tie between two things is sure.
  using enum Relation::Kind;
  const bool is_a_tie = broken->kind == kEqual || broken->kind == kSameShape || broken->kind == kTogether;
  if (is_a_tie && broken->evidence == Evidence::kChecks) doubt.ruled_out = "the operator demands " + relation;
  return doubt;
}

std::optional<Doubt> DoubtSizes(FaultTrial& trial, const Knowledge& knowledge) {
  const Relations& relations = knowledge.relations;
  if (auto doubt = DoubtUnrelatedTensors(trial, knowledge)) return doubt;
  if (auto doubt = DoubtKernelsTensor(trial, knowledge)) return doubt;
  if (auto doubt = DoubtSingleValues(trial, knowledge)) return doubt;
  const Case& bound_case = trial.Current();
  const auto lone = FindLoneSize(relations, bound_case, trial.CurrentOutcome().outputs);
  if (lone && !trial.IsTied(lone->where)) {
    const std::string name = NameOf(lone->where, bound_case);
    const std::string question =
        fmt::format("Are the dims of `{}` always at most 2^24? Here, {}.", name, Describe(*lone, bound_case));
    return Doubt{"the size of " + name,
                 AssumeCondition(question, fmt::format("{}.shape[{}] <= 1 << 24", name, lone->where.dim), {name})};
  }
  if (trial.Fault().circumstances.Has(Circumstance::kNullPointer)) return DoubtAbsentTensors(trial, knowledge);
  return DoubtEmptyData(trial);
}

std::optional<Doubt> DoubtCompileInfo(FaultTrial& trial) {
  if (trial.Fault().kind != FindingKind::kKernelCapacity || trial.Current().compile_info.empty()) return std::nullopt;
  Case on_this_chip = trial.Current();
  on_this_chip.compile_info.clear();
  if (trial.AdoptIfFaultStays({on_this_chip})) return std::nullopt;
  return Doubt{"the compile info", {"Is the case's compile info always for another chip than this one?"}};
}

}  // namespace tilecheck

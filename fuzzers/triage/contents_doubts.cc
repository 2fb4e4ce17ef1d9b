// Doubts about integer inputs that steer the kernel and that tiling never looks at, and about gaps that they leave.
#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/triage/doubts.h"
#include "harness/contract/form_names.h"
#include "harness/contract/relations/likelihood.h"
#include "harness/files/json.h"
#include "harness/model/kernel_kinds.h"

namespace tilecheck {
namespace {

// The inputs that have contents, which only the kernel reads.
std::vector<Term> InputsThatSteer(const FaultTrial& trial) {
  std::vector<Term> ports;
  size_t flat_index = 0;
  for (uint32_t port = 0; port < trial.Current().inputs.size(); ++port) {
    const std::vector<Tensor>& tensors = trial.Current().inputs[port].tensors;
    const bool is_read_by_tiling = std::ranges::count(trial.CurrentOutcome().inputs_read, flat_index) != 0;
    flat_index += tensors.size();
    if (tensors.size() != 1 || is_read_by_tiling || IsFloating(tensors[0].dtype)) continue;
    if (tensors[0].value || tensors[0].fill) ports.push_back({Term::Owner::kInput, port});
  }
  return ports;
}

// What such an input is in most operators: it cuts the rows of a tensor into pieces, or picks some of them.
std::vector<Assumption> UsualContents(const Term& port, const Case& bound_case) {
  const std::string name = NameOf(port, bound_case);
  const std::string any = CompactJson({{"inputs", {{name, {{"values", {"*" + name + "_values"}}}}}},
                                       {"sizes", {{"*" + name + "_values", {{"dims", {{"min", -INT64_MAX}}}}}}}});
  std::vector<Assumption> usual;
  for (const std::vector<Port>* ports : {&bound_case.inputs, &bound_case.outputs}) {
    for (const Port& other : *ports) {
      if (other.name == name || other.tensors.empty() || other.tensors[0].value || other.tensors[0].shape.empty())
        continue;
      const std::string rows = other.name + ".shape[0]";
      const auto add = [&](const char* words, const Json& rule) {
        usual.push_back({fmt::format("Does `{}` always hold {} dim 0 of `{}`?", name, words, other.name),
                         CompactJson({{"inputs", {{name, {{"values", rule}}}}}}),
                         any,
                         {name, other.name}});
      };
      add("offsets that rise from 0 to", {{"offsets", rows}});
      add("running totals that end at", {{"ends", rows}});
      add("counts that add up to", {{"counts", rows}});
      add("indexes into", {{"min", 0}, {"max", rows + " - 1"}});
      add("distinct indexes into", {{"min", 0}, {"max", rows + " - 1"}, {"distinct", true}});
    }
  }
  return usual;
}

// The case with other contents of the same shape, by each usual rule that the shape allows.
std::vector<std::pair<Assumption, Case>> WithUsualContents(const FaultTrial& trial, const Term& port) {
  Case emptied = trial.Current();
  Tensor& tensor = emptied.inputs[port.index].tensors[0];
  tensor.value.reset();
  tensor.fill.reset();
  std::vector<std::pair<Assumption, Case>> repairs;
  for (Assumption& assumption : UsualContents(port, trial.Current())) {
    std::optional<Case> repaired = RepairedBy(trial, assumption, emptied);
    if (repaired) repairs.emplace_back(std::move(assumption), std::move(*repaired));
  }
  return repairs;
}

// Usual contents ask for no gap. A marker among them does, such as a slot of -1.
std::optional<std::string> InputWithMarker(FaultTrial& trial) {
  const auto is_kept = [&](const Assumption& usual) {
    return RepairedBy(trial, usual, trial.Current()) == trial.Current();
  };
  const auto vanishes = [&](const auto& repair) { return trial.FaultVanishes(repair.second); };
  for (const Term& port : InputsThatSteer(trial)) {
    if (std::ranges::any_of(UsualContents(port, trial.Current()), is_kept)) continue;
    if (std::ranges::any_of(WithUsualContents(trial, port), vanishes)) return NameOf(port, trial.Current());
  }
  return std::nullopt;
}

// An attribute can switch an output off, and so can an optional input that is not given.
bool HasASwitch(const Case& bound_case) {
  return std::ranges::any_of(bound_case.inputs, [](const Port& input) { return input.tensors.empty(); }) ||
         std::ranges::any_of(bound_case.attrs,
                             [](const Attribute& attr) { return contracts::IsOneNumber(TypeOf(attr.value)); });
}

}  // namespace

std::optional<Doubt> DoubtContents(FaultTrial& trial, const Knowledge& knowledge) {
  if (!IsKernelKind(trial.Fault().kind)) return std::nullopt;
  for (const Term& port : InputsThatSteer(trial)) {
    if (trial.HasSettledContents(port)) continue;
    std::optional<Assumption> partial_repair;
    for (const auto& [assumption, repaired] : WithUsualContents(trial, port)) {
      if (!SetsTheCaseApart(trial, knowledge, assumption) || !trial.FaultVanishes(repaired)) continue;
      if (trial.IsHarmed(repaired) == false) return Doubt{"the value of " + assumption.names[0], assumption};
      if (!partial_repair) partial_repair = assumption;
    }
    if (partial_repair) return Doubt{"the value of " + partial_repair->names[0], *partial_repair};
  }
  return std::nullopt;
}

std::optional<Doubt> DoubtGaps(FaultTrial& trial) {
  const FindingKind kind = trial.Fault().kind;
  if (trial.ExtentOfFaultsTensor() != contracts::Extent::kNotSaid) return std::nullopt;
  const std::string name = PortOfTensor(trial.Fault().tensor);
  const auto ask = [&](const std::string& question) {
    const bool is_input = kind == FindingKind::kKernelUnread;
    const auto line = [&](const char* extent) {
      return CompactJson({{is_input ? "inputs" : "outputs", {{name, {{is_input ? "read" : "written", extent}}}}}});
    };
    return Doubt{"the gaps in " + name, {question, line("part"), line("all"), {name}}};
  };
  if (kind == FindingKind::kKernelUnread) return ask(fmt::format("May the kernel leave a part of `{}` unread?", name));
  if (kind == FindingKind::kKernelUntouched && trial.Current().outputs.size() > 1 && HasASwitch(trial.Current())) {
    return ask(fmt::format("May the kernel leave `{}` unwritten, as where the call switches it off?", name));
  }
  if (kind != FindingKind::kKernelUnwritten && kind != FindingKind::kKernelUntouched) return std::nullopt;
  const std::optional<std::string> input = InputWithMarker(trial);
  if (!input) return std::nullopt;
  return ask(fmt::format("May the kernel leave a part of `{}` unwritten, as `{}` tells it to?", name, *input));
}

}  // namespace tilecheck

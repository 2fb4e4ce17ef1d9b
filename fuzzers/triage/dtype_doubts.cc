// Doubts about dtypes. A function that PyTorch calls lists none, and often hands a tensor's address to a kernel that is
// written for one dtype without looking at which it has.
#include <fmt/format.h>

#include <algorithm>

#include "fuzzers/triage/doubts.h"
#include "harness/model/kernel_kinds.h"

namespace tilecheck {
namespace {

DataType DtypeOfInput(const Case& call, size_t input) {
  const std::vector<Tensor>& tensors = call.inputs[input].tensors;
  return tensors.empty() ? DataType::kUndefined : tensors[0].dtype;
}

void SetDtypeOfInput(Case& call, size_t input, DataType dtype) {
  for (Tensor& tensor : call.inputs[input].tensors) {
    const Dims elements = IntegersOf(tensor);
    tensor.dtype = dtype;
    if (tensor.value) SetIntegers(tensor, elements);
  }
}

// The operator may check that some inputs agree, so those that share this one's dtype may have to change with it.
std::vector<Case> WithDtypeOfInput(const Case& call, size_t input, DataType dtype) {
  std::vector<Case> changed(2, call);
  SetDtypeOfInput(changed[0], input, dtype);
  for (size_t other = 0; other < call.inputs.size(); ++other) {
    if (DtypeOfInput(call, other) == DtypeOfInput(call, input)) SetDtypeOfInput(changed[1], other, dtype);
  }
  return changed;
}

std::vector<DataType> GivenDtypesOfInput(const FaultTrial& trial, const Knowledge& knowledge, size_t input) {
  std::vector<DataType> given;
  for (const Case& call : knowledge.given) {
    const DataType dtype = DtypeOfInput(call, input);
    if (dtype != DataType::kUndefined && std::ranges::count(given, dtype) == 0 && !trial.IsRefused(call))
      given.push_back(dtype);
  }
  return given;
}

Doubt DoubtOfDtype(const std::string& name, DataType drawn, DataType meant) {
  return {"the dtype of " + name,
          {.question = fmt::format("Is `{}` always {}? The operator launches the same kernel for {}.", name,
                                   ToString(meant), ToString(drawn)),
           .names = {name}}};
}

// A tiling key stands for the kernel that is launched, so a dtype that changes it is one that the operator looks at.
std::optional<Doubt> DoubtDtypeOfInput(FaultTrial& trial, const Knowledge& knowledge, size_t input) {
  const DataType drawn = DtypeOfInput(trial.Current(), input);
  const std::vector<DataType> given = GivenDtypesOfInput(trial, knowledge, input);
  if (drawn == DataType::kUndefined || std::ranges::count(given, drawn) != 0) return std::nullopt;
  const std::vector<DataType> usual = {DataType::kFloat16, DataType::kFloat32, DataType::kInt32, DataType::kInt64};
  std::optional<Doubt> doubt;
  for (const DataType other : given.empty() ? usual : given) {
    for (const Case& changed : WithDtypeOfInput(trial.Current(), input, other)) {
      if (other == drawn || trial.IsRuledOut(changed)) continue;
      const Outcome outcome = trial.Tile(changed);
      if (!outcome.Accepted() || outcome.plan.tiling_key != trial.CurrentOutcome().plan.tiling_key) continue;
      if (!given.empty() && trial.AdoptIfFaultStays({changed})) return std::nullopt;
      if (!trial.FaultVanishes(changed)) continue;
      // A dtype that is still too narrow may only trade the fault for another, so one that does no harm is preferred.
      doubt = DoubtOfDtype(changed.inputs[input].name, drawn, other);
      if (!trial.IsHarmed(changed).value_or(true)) return doubt;
    }
  }
  return doubt;
}

}  // namespace

std::optional<Doubt> DoubtDtypes(FaultTrial& trial, const Knowledge& knowledge) {
  if (!IsKernelKind(trial.Fault().kind)) return std::nullopt;
  for (size_t input = 0; input < trial.Signature().inputs.size(); ++input) {
    if (!trial.Signature().inputs[input].dtypes.empty()) continue;
    if (std::optional<Doubt> doubt = DoubtDtypeOfInput(trial, knowledge, input)) return doubt;
  }
  return std::nullopt;
}

}  // namespace tilecheck

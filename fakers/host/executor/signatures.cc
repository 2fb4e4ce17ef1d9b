#include "fakers/host/executor/signatures.h"

#include "fakers/host/executor/executor.h"
#include "fakers/host/op_def/op_def_factory.h"
#include "fakers/host/op_def/op_def_reader.h"

namespace tilecheck {

TilingEntry FindTilingEntry(const std::string& op_type) {
  const Registration* own = FindRegistration(op_type);
  const bool whole = own != nullptr && own->functions.tiling != nullptr && own->functions.tiling_parse != nullptr;
  if (!whole && HasLegacyEntry(op_type)) return {.legacy = FindLegacyFunctions(op_type)};
  for (const Registration* found : {own, FindRegistration(kDefaultImpl)}) {
    if (found != nullptr && (found->functions.tiling != nullptr || found->device_tiling)) return {.modern = found};
  }
  return {.legacy = FindLegacyFunctions(op_type)};
}

OpSignature SignatureOf(const std::string& op_type, const std::string& family) {
  const ops::OpDef* definition = FindOpDef(op_type);
  OpSignature signature =
      definition != nullptr ? OpDefReader::Signature(*definition, family) : OpSignature{.type = op_type};
  const TilingEntry entry = FindTilingEntry(op_type);
  signature.has_tiling = entry.modern != nullptr || entry.legacy != nullptr;
  const Registration* registration = FindRegistration(op_type);
  if (registration == nullptr) return signature;

  const auto& functions = registration->functions;
  signature.has_infer_shape = functions.infer_shape != nullptr;
  for (size_t i = 0; i < signature.inputs.size(); ++i) {
    signature.inputs[i].data_dependency =
        functions.IsInputDataDependency(i) || functions.IsTilingInputDataDependency(i);
  }
  for (size_t i = 0; i < signature.outputs.size(); ++i) {
    signature.outputs[i].sized_by_kernel |= functions.IsOutputShapeDependOnCompute(i);
  }
  signature.attrs.insert(signature.attrs.end(), registration->private_attrs.begin(), registration->private_attrs.end());
  return signature;
}

std::vector<OpSignature> RegisteredOperators(const std::string& family) {
  std::vector<OpSignature> signatures;
  for (const auto& [op_type, registration] : AllRegistrations()) {
    if (op_type != kDefaultImpl && op_type != kAutoTiling) signatures.push_back(SignatureOf(op_type, family));
  }
  return signatures;
}

}  // namespace tilecheck

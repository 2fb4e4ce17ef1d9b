#include "tools/build/kernel/variant.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/model/binary_codec.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

std::string CannName(DataType type) {
  switch (type) {
#define TILECHECK_DATA_TYPE(cann, enumerator, name, value, bits) \
  case DataType::enumerator: return "DT_" #cann;
#include "harness/model/data_types.def"
#undef TILECHECK_DATA_TYPE
  }
  return "DT_UNDEFINED";
}

// An absent input has its macros too, with the types of the OpDef's column.
Tensor ExampleOf(const PortSpec& spec, const Port& port, size_t column) {
  if (!port.tensors.empty()) return port.tensors[0];
  return {.dtype = column < spec.dtypes.size() ? spec.dtypes[column] : DataType::kFloat32,
          .format = column < spec.formats.size() ? spec.formats[column] : Format::kND};
}

void Define(std::string name, const Tensor& tensor, std::vector<std::string>& definitions) {
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
  definitions.push_back(fmt::format("DTYPE_{}={}", name, KernelTypeName(tensor.dtype)));
  definitions.push_back(fmt::format("ORIG_DTYPE_{}={}", name, CannName(tensor.dtype)));
  definitions.push_back(fmt::format("FORMAT_{}=FORMAT_{}", name, ToString(tensor.format)));
}

}  // namespace

std::string KernelTypeName(DataType type) {
  using enum DataType;
  static const std::map<DataType, std::string> kNames = {{kFloat32, "float"},
                                                         {kFloat16, "half"},
                                                         {kFloat64, "double"},
                                                         {kBool, "bool"},
                                                         {kComplex32, "complex32"},
                                                         {kComplex64, "complex64"},
                                                         {kInt4, "AscendC::int4b_t"},
                                                         {kUint1, "uint8_t"},
                                                         {kQint8, "int8_t"},
                                                         {kQint16, "int16_t"},
                                                         {kQint32, "int32_t"},
                                                         {kQuint8, "uint8_t"},
                                                         {kQuint16, "uint16_t"},
                                                         {kFloat8E5m2, "fp8_e5m2_t"},
                                                         {kFloat8E4m3fn, "fp8_e4m3fn_t"},
                                                         {kFloat8E8m0, "fp8_e8m0_t"},
                                                         {kFloat4E2m1, "fp4x2_e2m1_t"},
                                                         {kFloat4E1m2, "fp4x2_e1m2_t"}};
  const auto named = kNames.find(type);
  return named != kNames.end() ? named->second : ToString(type) + "_t";
}

KernelVariant VariantOf(const DirectLaunch& launch) {
  return {.entry = launch.entry, .source = launch.source, .has_threads = launch.threads != 0};
}

KernelVariant VariantOf(const OpSignature& signature, const Case& bound_case, const Outcome& outcome) {
  if (!outcome.plan.direct_launches.empty())
    return VariantOf(Decode<DirectLaunches>(outcome.plan.direct_launches).at(0));
  KernelVariant variant{.key = outcome.plan.tiling_key};
  const size_t column = FindColumn(signature, bound_case.inputs, outcome.outputs).value_or(0);
  for (size_t i = 0; i < std::min(signature.inputs.size(), bound_case.inputs.size()); ++i) {
    const PortSpec& spec = signature.inputs[i];
    Define(spec.name, ExampleOf(spec, bound_case.inputs[i], column), variant.definitions);
  }
  for (size_t i = 0; i < std::min(signature.outputs.size(), outcome.outputs.size()); ++i) {
    const PortSpec& spec = signature.outputs[i];
    const bool in_place = FindNamed(signature.inputs, spec.name) != nullptr;
    Define(spec.name + (in_place ? "_ref" : ""), ExampleOf(spec, outcome.outputs[i], column), variant.definitions);
  }
  return variant;
}

}  // namespace tilecheck

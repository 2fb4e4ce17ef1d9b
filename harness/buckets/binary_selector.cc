#include "harness/buckets/binary_selector.h"

#include <algorithm>

namespace tilecheck {

BinaryChoice BinarySelector::Select(const Case& bound_case, const Compiler& compile) {
  if (const std::optional<size_t> id = cache_.Find(bound_case)) return {.id = id, .hit = true};
  if (signature_.ColumnCount() > 0 && !FindColumn(signature_, bound_case.inputs, bound_case.outputs)) {
    return {.failure = "the OpDef has no kernel for these dtypes and formats"};
  }
  const bool has_fixed_shapes = std::ranges::all_of(
      WidenInputs(bound_case, signature_, rule_),
      [](const WidenedShape& shape) { return std::ranges::none_of(shape.dims, [](int64_t dim) { return dim < 0; }); });
  const CompileAnswer answer = compile(bound_case, has_fixed_shapes);
  if (!answer.failure.empty()) return {.failure = answer.failure};
  const size_t id = cache_.Add(bound_case);
  const uint64_t tensors = TensorCount(bound_case.inputs) + TensorCount(bound_case.outputs);
  tasks_[id] = {has_fixed_shapes ? BinaryRegistration::kStub : BinaryRegistration::kHandle,
                tensors + answer.workspaces + (has_fixed_shapes ? 0 : 1)};
  return {.id = id};
}

std::string ToString(BinaryRegistration registration) {
  return registration == BinaryRegistration::kStub ? "stub" : "handle";
}

}  // namespace tilecheck

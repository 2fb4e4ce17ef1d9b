#include "fakers/host/op_base/infer_shapes.h"

#include <algorithm>

#include "fakers/host/log/op_log.h"
#include "fakers/host/op_base/shape_util.h"

namespace Ops::Base {
namespace {

// Counted from the last dim, with 1 beyond the rank.
int64_t DimFromEnd(const gert::Shape& shape, size_t index) {
  return index < shape.GetDimNum() ? shape.GetDim(shape.GetDimNum() - 1 - index) : 1;
}

}  // namespace

bool BroadcastShape(const gert::Shape* left, const gert::Shape* right, gert::Shape* result) {
  if (IsUnknownRank(*left) || IsUnknownRank(*right)) {
    SetUnknownRank(*result);
    return true;
  }
  gert::Shape merged;
  for (size_t i = std::max(left->GetDimNum(), right->GetDimNum()); i-- > 0;) {
    const int64_t first = DimFromEnd(*left, i);
    const int64_t second = DimFromEnd(*right, i);
    const bool first_yields = first == 1 || (first == ge::UNKNOWN_DIM && second != 1);
    if (!first_yields && first != second && second != 1 && second != ge::UNKNOWN_DIM) {
      OP_LOGE("", "%s and %s do not broadcast", ToString(*left).c_str(), ToString(*right).c_str());
      return false;
    }
    merged.AppendDim(first_yields ? second : first);
  }
  *result = merged;
  return true;
}

bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result) {
  OP_CHECK_IF(shapes.empty(), OP_LOGE("", "there are no shapes to broadcast"), return false);
  *result = *shapes.front();
  return std::all_of(shapes.begin() + 1, shapes.end(),
                     [&](const gert::Shape* shape) { return BroadcastShape(result, shape, result); });
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t input_count) {
  std::vector<const gert::Shape*> inputs(input_count);
  for (size_t i = 0; i < input_count; ++i) {
    inputs[i] = context->GetInputShape(i);
    OP_CHECK_NULL_WITH_CONTEXT(context, inputs[i]);
  }
  gert::Shape* output = context->GetOutputShape(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, output);
  return BroadcastShape(inputs, output) ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) { return InferShape4Broadcast(context, 2); }
ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) { return InferShape4Broadcast(context, 1); }

ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context) {
  const gert::Shape* input = context->GetInputShape(0);
  const gert::Tensor* axes = context->GetInputTensor(1);
  gert::Shape* output = context->GetOutputShape(0);
  const bool* keep_dims = context->GetAttrs() != nullptr ? context->GetAttrs()->GetAttrPointer<bool>(0) : nullptr;
  OP_CHECK_IF(input == nullptr || axes == nullptr || output == nullptr || keep_dims == nullptr,
              OP_LOGE("", "a reduction needs two inputs, an output and a keep_dims attribute"),
              return ge::GRAPH_FAILED);
  const auto count = static_cast<int32_t>(axes->GetShapeSize());
  if (count == 0) return InferShape4Elewise(context);
  if (count > 0 && axes->GetDataType() == ge::DT_INT32)
    return ReduceDims<int32_t>(input, axes, count, *keep_dims, output);
  if (count > 0 && axes->GetDataType() == ge::DT_INT64)
    return ReduceDims<int64_t>(input, axes, count, *keep_dims, output);
  OP_LOGE("", "the axes must be int32 or int64, of a known count");
  return ge::GRAPH_FAILED;
}

}  // namespace Ops::Base

namespace tilecheck {

ge::graphStatus ReduceShape(const gert::Shape& shape, const std::vector<int64_t>& axes, bool keep_dims,
                            gert::Shape& result) {
  const auto rank = static_cast<int64_t>(shape.GetDimNum());
  // CANN checks no axis of a scalar whose dims it drops.
  if (Ops::Base::IsUnknownRank(shape) || (rank == 0 && !keep_dims)) {
    result = shape;
    return ge::GRAPH_SUCCESS;
  }
  for (const int64_t axis : axes) {
    OP_CHECK_IF(!Ops::Base::CheckAxisBounds(std::max<int64_t>(rank, 1), axis),
                OP_LOGE("", "axis %ld is outside rank %ld", axis, rank), return ge::GRAPH_FAILED);
  }
  gert::Shape reduced;
  for (int64_t dim = 0; dim < rank; ++dim) {
    const bool is_axis = std::ranges::any_of(axes, [&](int64_t axis) { return axis == dim || axis == dim - rank; });
    if (!is_axis || keep_dims) reduced.AppendDim(is_axis ? 1 : shape.GetDim(dim));
  }
  result = reduced;
  return ge::GRAPH_SUCCESS;
}

}  // namespace tilecheck

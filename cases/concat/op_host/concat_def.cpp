// Concat: joins a list of tensors along one axis.
#include "concat_shape.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/op_impl_registry.h"

namespace ops {

class Concat : public OpDef {
 public:
  explicit Concat(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> types = {ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_INT8, ge::DT_INT64};
    const std::vector<ge::Format> formats(types.size(), ge::FORMAT_ND);
    Input("x").ParamType(DYNAMIC).DataType(types).Format(formats);
    Output("y").ParamType(REQUIRED).DataType(types).Format(formats);
    Attr("axis").AttrType(REQUIRED).Int();
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend950");
  }
};

OP_ADD(Concat);

static ge::graphStatus InferShape(gert::InferShapeContext* context) {
  std::vector<samples::Dims> parts;
  while (const gert::Shape* shape = context->GetDynamicInputShape(0, parts.size())) {
    parts.push_back(samples::DimsOf(*shape));
  }
  OP_CHECK_IF(parts.empty(), OP_LOGE(context, "x holds no tensor"), return ge::GRAPH_FAILED);
  const auto axis = samples::ResolveAxis(*context->GetAttrs()->GetInt(0), parts.front().size());
  OP_CHECK_IF(!axis, OP_LOGE(context, "axis is outside the rank of x"), return ge::GRAPH_FAILED);
  const auto joined = samples::JoinedDims(parts, *axis);
  OP_CHECK_IF(!joined, OP_LOGE(context, "the tensors of x differ outside the axis, or are too large"),
              return ge::GRAPH_FAILED);
  samples::SetDims(*context->GetOutputShape(0), *joined);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(Concat).InferShape(InferShape);

}  // namespace ops

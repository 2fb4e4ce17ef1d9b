// ReduceSum: the sum along one axis.
#include "../../common/work_split.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/op_impl_registry.h"

namespace ops {

class ReduceSum : public OpDef {
 public:
  explicit ReduceSum(const char* name) : OpDef(name) {
    Input("x").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Output("y").ParamType(REQUIRED).DataType({ge::DT_FLOAT16, ge::DT_FLOAT}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Attr("axis").AttrType(OPTIONAL).Int(-1);
    Attr("keep_dims").AttrType(OPTIONAL).Bool(false);
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend950");
  }
};

OP_ADD(ReduceSum);

static ge::graphStatus InferShape(gert::InferShapeContext* context) {
  samples::Dims dims = samples::DimsOf(*context->GetInputShape(0));
  const auto axis = samples::ResolveAxis(*context->GetAttrs()->GetInt(0), dims.size());
  OP_CHECK_IF(!axis, OP_LOGE(context, "axis is outside the rank of x"), return ge::GRAPH_FAILED);
  if (*context->GetAttrs()->GetBool(1)) {
    dims[*axis] = 1;
  } else {
    dims.erase(dims.begin() + static_cast<std::ptrdiff_t>(*axis));
  }
  samples::SetDims(*context->GetOutputShape(0), dims);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(ReduceSum).InferShape(InferShape);

}  // namespace ops

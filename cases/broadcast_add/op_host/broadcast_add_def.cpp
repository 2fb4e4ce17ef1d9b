// BroadcastAdd: y = x1 + x2, with broadcasting.
#include "broadcast_add_shape.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/op_impl_registry.h"

namespace ops {

class BroadcastAdd : public OpDef {
 public:
  explicit BroadcastAdd(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> types = {ge::DT_FLOAT16, ge::DT_FLOAT, ge::DT_INT32, ge::DT_INT8};
    const std::vector<ge::Format> formats(types.size(), ge::FORMAT_ND);
    Input("x1").ParamType(REQUIRED).DataType(types).Format(formats);
    Input("x2").ParamType(REQUIRED).DataType(types).Format(formats);
    Output("y").ParamType(REQUIRED).DataType(types).Format(formats);
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend950");
  }
};

OP_ADD(BroadcastAdd);

static ge::graphStatus InferShape(gert::InferShapeContext* context) {
  const gert::Shape& x1 = *context->GetInputShape(0);
  const gert::Shape& x2 = *context->GetInputShape(1);
  const auto dims = samples::Broadcast(samples::DimsOf(x1), samples::DimsOf(x2));
  OP_CHECK_IF(!dims, OP_LOGE(context, "x1 and x2 do not broadcast"), return ge::GRAPH_FAILED);
  samples::SetDims(*context->GetOutputShape(0), x1.IsScalar() && x2.IsScalar() ? samples::Dims{} : *dims);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(BroadcastAdd).InferShape(InferShape);

}  // namespace ops

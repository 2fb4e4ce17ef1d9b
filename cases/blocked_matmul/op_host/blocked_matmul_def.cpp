// BlockedMatmul: a batch of matrices times one matrix.
#include "blocked_matmul_shape.h"
#include "log/log.h"
#include "register/op_def_registry.h"
#include "register/op_impl_registry.h"

namespace ops {

class BlockedMatmul : public OpDef {
 public:
  explicit BlockedMatmul(const char* name) : OpDef(name) {
    const std::vector<ge::DataType> types = {ge::DT_FLOAT16, ge::DT_BF16, ge::DT_FLOAT};
    const std::vector<ge::Format> formats(types.size(), ge::FORMAT_ND);
    Input("a").ParamType(REQUIRED).DataType(types).Format(formats);
    Input("b").ParamType(REQUIRED).DataType(types).Format(formats);
    Output("y").ParamType(REQUIRED).DataType(types).Format(formats);
    Attr("transpose_b").AttrType(OPTIONAL).Bool(false);
    AICore().AddConfig("ascend910b");
    AICore().AddConfig("ascend950");
  }
};

OP_ADD(BlockedMatmul);

static ge::graphStatus InferShape(gert::InferShapeContext* context) {
  const auto y = samples::ProductDims(samples::DimsOf(*context->GetInputShape(0)),
                                      samples::DimsOf(*context->GetInputShape(1)), *context->GetAttrs()->GetBool(0));
  OP_CHECK_IF(!y, OP_LOGE(context, "a and b must be [..., M, K] and [K, N]"), return ge::GRAPH_FAILED);
  samples::SetDims(*context->GetOutputShape(0), *y);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(BlockedMatmul).InferShape(InferShape);

}  // namespace ops

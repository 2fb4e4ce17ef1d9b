// The arguments of a V1 tiling function. The graph runtime no longer calls one, so these only let its file compile.
#pragma once

#include <functional>
#include <tuple>

#include "fakers/host/legacy/run_info.h"
#include "fakers/host/operator/graph_tensor.h"

namespace optiling {

enum class TensorArgType { TA_NONE, TA_SINGLE, TA_LIST };

struct TeOpTensor {
  std::vector<int64_t> shape, ori_shape;
  std::string format, ori_format, dtype, name;
  std::map<std::string, std::string> attrs;
};

struct TeOpTensorArg {
  TensorArgType arg_type;
  std::vector<TeOpTensor> tensor;
};

class TeOpVarAttrArgs {
 public:
  const uint8_t* GetData(const std::string& /*name*/, const std::string& /*dtype*/, size_t& /*size*/) const {
    tilecheck::probe::Unsupported("TeOpVarAttrArgs::GetData");
  }
};

using TeOpAttrArgs = std::vector<std::string>;
/// The bytes of a constant input, their number, and the tensor that owns them.
using TeConstTensorData = std::tuple<const uint8_t*, size_t, ge::Tensor>;

struct TeOpParas {
  std::vector<TeOpTensorArg> inputs, outputs;
  std::map<std::string, TeConstTensorData> const_inputs;
  TeOpAttrArgs attrs;
  std::string op_type;
  TeOpVarAttrArgs var_attrs;
};

struct OpCompileInfo {
  std::string str, key;
};

struct OpRunInfo {
  uint32_t block_dim;
  std::vector<int64_t> workspaces;
  ByteBuffer tiling_data;
  bool clear_atomic;
  uint64_t tiling_key;
  int32_t tiling_cond;
};

using OpTilingFunc = std::function<bool(const TeOpParas&, const OpCompileInfo&, OpRunInfo&)>;

}  // namespace optiling

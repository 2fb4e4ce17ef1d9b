// The least of a graph: existing tests put an operator into one to read its constants by index.
#pragma once

#include "fakers/host/operator/operator.h"

namespace ge {

class GNode {
 public:
  explicit GNode(const Operator& op = Operator()) : op_(op) {}

  graphStatus GetInputConstData(int32_t index, Tensor& data) const {
    return op_.GetInputConstData(static_cast<uint32_t>(index), data);
  }

 private:
  Operator op_;
};

/// Keeps no nodes, and has no way to ask for them.
class Graph {
 public:
  GNode AddNodeByOp(const Operator& op) { return GNode(op); }
};

}  // namespace ge

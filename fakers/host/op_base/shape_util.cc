#include "fakers/host/op_base/shape_util.h"

#include "fakers/host/graph/types.h"
#include "fakers/host/log/log_levels.h"

namespace Ops::Base {

bool IsUnknownRank(const gert::Shape& shape) { return shape.GetDimNum() == 1 && shape[0] == ge::UNKNOWN_DIM_NUM; }

bool IsUnknownShape(const gert::Shape& shape) {
  size_t known = 0;
  while (known < shape.GetDimNum() && shape.GetDim(known) != ge::UNKNOWN_DIM) ++known;
  return known < shape.GetDimNum();
}

void SetUnknownRank(gert::Shape& shape) { shape = {ge::UNKNOWN_DIM_NUM}; }

void SetUnknownShape(int64_t rank, gert::Shape& shape) {
  if (rank < 0) return TILECHECK_LOG(DLOG_ERROR, "SetUnknownShape was given rank %ld", rank);
  shape.SetDimNum(0);
  for (int64_t i = 0; i < rank; ++i) shape.AppendDim(ge::UNKNOWN_DIM);
}

}  // namespace Ops::Base

// The InferShape functions that Ops::Base offers for elementwise, broadcasting and reducing operators.
#pragma once

#include <vector>

#include "fakers/host/context/infer_contexts.h"

namespace Ops::Base {

ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context);

/// Broadcasts the first two inputs, or the first `input_count`.
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context);
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t input_count);
bool BroadcastShape(const gert::Shape* left, const gert::Shape* right, gert::Shape* result);
bool BroadcastShape(const std::vector<const gert::Shape*>& shapes, gert::Shape* result);

/// Reduces input 0 over the axes in input 1. Attribute 0 says whether to keep the dims; no axes change nothing.
ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context);

}  // namespace Ops::Base

namespace tilecheck {

ge::graphStatus ReduceShape(const gert::Shape& shape, const std::vector<int64_t>& axes, bool keep_dims,
                            gert::Shape& result);

}  // namespace tilecheck

namespace Ops::Base {

template <class T>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* shape, const T* axes, int32_t count, gert::Shape* result) {
  return tilecheck::ReduceShape(*shape, std::vector<int64_t>(axes, axes + (count > 0 ? count : 0)), true, *result);
}

template <class T>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* shape, const T* axes, int32_t count, gert::Shape* result) {
  return tilecheck::ReduceShape(*shape, std::vector<int64_t>(axes, axes + (count > 0 ? count : 0)), false, *result);
}

template <class T>
ge::graphStatus ReduceDims(const gert::Shape* shape, const gert::Tensor* axes, int32_t count, bool keep_dims,
                           gert::Shape* result) {
  return keep_dims ? Ops::Base::ReduceDimsWithKeepDims(shape, axes->GetData<T>(), count, result)
                   : Ops::Base::ReduceDimsWithoutKeepDims(shape, axes->GetData<T>(), count, result);
}

}  // namespace Ops::Base

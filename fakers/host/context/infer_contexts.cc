#include "fakers/host/context/infer_contexts.h"

namespace gert {

const Shape* InferShapeContext::GetInputShape(size_t index) const { return GetInputPointer<Shape>(index); }
const Tensor* InferShapeContext::GetInputTensor(size_t index) const { return GetInputPointer<Tensor>(index); }
Shape* InferShapeContext::GetOutputShape(size_t index) { return GetOutputPointer<Shape>(index); }

const Shape* InferShapeContext::GetDynamicInputShape(size_t ir_index, size_t instance) const {
  return GetInputShape(FlatIndex(ir_index, instance));
}

const Tensor* InferShapeContext::GetDynamicInputTensor(size_t ir_index, size_t instance) const {
  return GetInputTensor(FlatIndex(ir_index, instance));
}

ge::DataType InferDataTypeContext::GetInputDataType(size_t index) const {
  return index < GetInputNum() ? *GetInputPointer<ge::DataType>(index) : ge::DT_UNDEFINED;
}

ge::DataType InferDataTypeContext::GetDynamicInputDataType(size_t ir_index, size_t instance) const {
  return GetInputDataType(FlatIndex(ir_index, instance));
}

ge::DataType InferDataTypeContext::GetOutputDataType(size_t index) const {
  return index < GetOutputNum() ? *GetOutputPointer<ge::DataType>(index) : ge::DT_UNDEFINED;
}

ge::graphStatus InferDataTypeContext::SetOutputDataType(size_t index, ge::DataType data_type) {
  if (index >= GetOutputNum()) return ge::GRAPH_FAILED;
  *GetOutputPointer<ge::DataType>(index) = data_type;
  return ge::GRAPH_SUCCESS;
}

const Range<Shape>* InferShapeRangeContext::GetInputShapeRange(size_t index) const {
  return GetInputPointer<Range<Shape>>(index);
}

const Range<Shape>* InferShapeRangeContext::GetDynamicInputShapeRange(size_t ir_index, size_t instance) const {
  return GetInputShapeRange(FlatIndex(ir_index, instance));
}

const TensorRange* InferShapeRangeContext::GetInputTensorRange(size_t index) const {
  return GetInputPointer<TensorRange>(index);
}

const TensorRange* InferShapeRangeContext::GetDynamicInputTensorRange(size_t ir_index, size_t instance) const {
  return GetInputTensorRange(FlatIndex(ir_index, instance));
}

Range<Shape>* InferShapeRangeContext::GetOutputShapeRange(size_t index) {
  return GetOutputPointer<Range<Shape>>(index);
}

}  // namespace gert

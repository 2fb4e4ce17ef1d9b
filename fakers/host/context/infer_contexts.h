// What InferShape, InferDataType and InferShapeRange are given. They see origin shapes.
#pragma once

#include "fakers/host/context/kernel_context.h"

namespace gert {

/// Input slots hold tensors, each of which starts with its origin shape. Output slots hold shapes.
class InferShapeContext : public ExtendedKernelContext {
 public:
  const Shape* GetInputShape(size_t index) const;
  const Shape* GetDynamicInputShape(size_t ir_index, size_t instance) const;
  const Shape* GetOptionalInputShape(size_t ir_index) const { return GetDynamicInputShape(ir_index, 0); }
  const Shape* GetRequiredInputShape(size_t ir_index) const { return GetDynamicInputShape(ir_index, 0); }
  const Tensor* GetInputTensor(size_t index) const;
  const Tensor* GetDynamicInputTensor(size_t ir_index, size_t instance) const;
  const Tensor* GetOptionalInputTensor(size_t ir_index) const { return GetDynamicInputTensor(ir_index, 0); }
  const Tensor* GetRequiredInputTensor(size_t ir_index) const { return GetDynamicInputTensor(ir_index, 0); }
  Shape* GetOutputShape(size_t index);
};

/// Getters give DT_UNDEFINED for a tensor that is not there.
class InferDataTypeContext : public ExtendedKernelContext {
 public:
  ge::DataType GetInputDataType(size_t index) const;
  ge::DataType GetDynamicInputDataType(size_t ir_index, size_t instance) const;
  ge::DataType GetOptionalInputDataType(size_t ir_index) const { return GetDynamicInputDataType(ir_index, 0); }
  ge::DataType GetRequiredInputDataType(size_t ir_index) const { return GetDynamicInputDataType(ir_index, 0); }
  ge::DataType GetOutputDataType(size_t index) const;
  ge::graphStatus SetOutputDataType(size_t index, ge::DataType data_type);
};

using TensorRange = Range<Tensor>;

class InferShapeRangeContext : public ExtendedKernelContext {
 public:
  const Range<Shape>* GetInputShapeRange(size_t index) const;
  const Range<Shape>* GetDynamicInputShapeRange(size_t ir_index, size_t instance) const;
  const Range<Shape>* GetOptionalInputShapeRange(size_t ir_index) const {
    return GetDynamicInputShapeRange(ir_index, 0);
  }
  const Range<Shape>* GetRequiredInputShapeRange(size_t ir_index) const {
    return GetDynamicInputShapeRange(ir_index, 0);
  }
  const TensorRange* GetInputTensorRange(size_t index) const;
  const TensorRange* GetDynamicInputTensorRange(size_t ir_index, size_t instance) const;
  const TensorRange* GetOptionalInputTensorRange(size_t ir_index) const {
    return GetDynamicInputTensorRange(ir_index, 0);
  }
  const TensorRange* GetRequiredInputTensorRange(size_t ir_index) const {
    return GetDynamicInputTensorRange(ir_index, 0);
  }
  Range<Shape>* GetOutputShapeRange(size_t index);
};

}  // namespace gert

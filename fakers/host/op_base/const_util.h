// Ops::Base's readers of constant inputs of the 32-bit and 64-bit integer types. They log why they return false.
#pragma once

#include "fakers/host/context/infer_contexts.h"
#include "fakers/host/context/tiling_context.h"
#include "fakers/host/log/log_levels.h"

namespace tilecheck {

/// Calls `read` with a value of the tensor's element type.
template <class Read>
bool WithIntegerType(const gert::Tensor* tensor, Read read) {
  if (tensor == nullptr) {
    TILECHECK_LOG(DLOG_ERROR, "the constant input is missing");
    return false;
  }
  const ge::DataType type = tensor->GetDataType();
  if (type == ge::DT_INT32) return read(int32_t{});
  if (type == ge::DT_INT64) return read(int64_t{});
  if (type == ge::DT_UINT32) return read(uint32_t{});
  if (type == ge::DT_UINT64) return read(uint64_t{});
  TILECHECK_LOG(DLOG_WARN, "the constant input is not an integer of 32 or 64 bits");
  return false;
}

}  // namespace tilecheck

namespace Ops::Base {

using namespace ge;  // CANN's header does this, and operators rely on it.

template <class Element, class Value>
bool GetValueToInteger(const gert::Tensor* tensor, Value& value) {
  const Element* elements = tensor->GetData<Element>();
  if (elements == nullptr || tensor->GetSize() == 0) {
    TILECHECK_LOG(DLOG_ERROR, "the constant input has no value");
    return false;
  }
  value = static_cast<Value>(*elements);
  return true;
}

template <class Element>
bool GetValueToShape(const gert::Tensor* tensor, gert::Shape& shape) {
  const Element* elements = tensor->GetData<Element>();
  if (elements == nullptr) {
    TILECHECK_LOG(DLOG_ERROR, "the constant input has no value");
    return false;
  }
  shape.SetScalar();
  for (int64_t i = 0, count = tensor->GetShapeSize(); i < count; ++i)
    shape.AppendDim(static_cast<int64_t>(elements[i]));
  return true;
}

template <class Context, class Value>
bool GetConstInt(const Context* context, int64_t input, Value& value) {
  const gert::Tensor* tensor = context != nullptr ? context->GetInputTensor(input) : nullptr;
  return tilecheck::WithIntegerType(
      tensor, [&](auto element) { return Ops::Base::GetValueToInteger<decltype(element)>(tensor, value); });
}

template <class Context>
bool GetConstIntToShape(const Context* context, int64_t input, gert::Shape& shape) {
  const gert::Tensor* tensor = context != nullptr ? context->GetInputTensor(input) : nullptr;
  return tilecheck::WithIntegerType(
      tensor, [&](auto element) { return Ops::Base::GetValueToShape<decltype(element)>(tensor, shape); });
}

}  // namespace Ops::Base

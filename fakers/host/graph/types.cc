#include "fakers/host/graph/types.h"

#include "fakers/host/graph/type_utils.h"
#include "harness/model/data_type.h"

namespace ge {
namespace {

TensorType Union(const std::vector<TensorType>& sets) {
  TensorType all{};
  for (const TensorType& set : sets) all.types.insert(all.types.end(), set.types.begin(), set.types.end());
  return all;
}

}  // namespace

int GetSizeByDataType(DataType data_type) {
  const int bits = tilecheck::BitsOf(static_cast<tilecheck::DataType>(data_type));
  if (bits == 0) return -1;
  return bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

int64_t GetSizeInBytes(int64_t element_count, DataType data_type) {
  uint32_t length = 0;
  if (element_count < 0 || !TypeUtils::GetDataTypeLength(data_type, length)) return -1;
  const bool in_bits = length > kDataTypeSizeBitOffset;
  int64_t size = 0;
  if (__builtin_mul_overflow(element_count, in_bits ? length - kDataTypeSizeBitOffset : length, &size)) return -1;
  return in_bits ? size / 8 + (size % 8 != 0 ? 1 : 0) : size;
}

TensorType TensorType::SignedDataType() { return {DT_INT8, DT_INT16, DT_INT32, DT_INT64}; }
TensorType TensorType::UnsignedDataType() { return {DT_UINT8, DT_UINT16, DT_UINT32, DT_UINT64}; }
TensorType TensorType::IndexNumberType() { return {DT_INT32, DT_INT64}; }
TensorType TensorType::FLOAT() { return {DT_FLOAT, DT_FLOAT16, DT_BF16}; }
TensorType TensorType::FloatingDataType() { return {DT_FLOAT, DT_FLOAT16, DT_DOUBLE}; }
TensorType TensorType::ComplexDataType() { return {DT_COMPLEX32, DT_COMPLEX64, DT_COMPLEX128}; }
TensorType TensorType::QuantifiedType() { return {DT_QINT8, DT_QINT16, DT_QINT32, DT_QUINT8, DT_QUINT16}; }
TensorType TensorType::IntegerDataType() { return Union({SignedDataType(), UnsignedDataType()}); }
TensorType TensorType::RealNumberType() { return Union({IntegerDataType(), FLOAT(), {DT_DOUBLE}}); }
TensorType TensorType::UnaryDataType() { return Union({ComplexDataType(), FLOAT(), {DT_DOUBLE}}); }
TensorType TensorType::OrdinaryType() { return Union({RealNumberType(), ComplexDataType(), {DT_BOOL}}); }
TensorType TensorType::BasicType() { return Union({RealNumberType(), ComplexDataType(), QuantifiedType()}); }
TensorType TensorType::ALL() { return Union({BasicType(), {DT_BOOL, DT_RESOURCE, DT_STRING}}); }
TensorType TensorType::NumberType() {
  return Union({RealNumberType(), ComplexDataType(), {DT_QINT8, DT_QUINT8, DT_QINT32}});
}

}  // namespace ge

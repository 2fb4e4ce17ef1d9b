// What stands behind an `at::Tensor`.
#pragma once

#include "fakers/host/direct/device_memory.h"
#include "fakers/host/torch/tensor.h"

namespace at {

struct TensorImpl {
  tilecheck::Dims sizes{};
  tilecheck::Dims strides{};
  int64_t offset = 0;  ///< In elements.
  ScalarType type = kFloat;
  uint8_t* start = nullptr;  ///< Of the memory, on the host or on the device.
  size_t bytes = 0;
  bool is_on_cpu = false;
  std::shared_ptr<void> owner{};  ///< Null if the memory is borrowed.
};

}  // namespace at

namespace tilecheck::direct {

Dims ContiguousStrides(const Dims& sizes);

/// Nothing for a type that PyTorch lacks.
std::optional<at::ScalarType> ScalarTypeOf(DataType type);
DataType DataTypeOf(at::ScalarType type);

}  // namespace tilecheck::direct

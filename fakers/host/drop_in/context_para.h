// The description of one tiling call, in the form that ops-math's tests write it.
#pragma once

#include "fakers/host/context/shape.h"
#include "fakers/host/drop_in/any_value.h"
#include "fakers/host/graph/types.h"

namespace gert {
inline namespace drop_in {

/// Borrows the compile info and the contents of constants. Attributes count by position. Without instance counts,
/// each tensor is one IR input or output.
class TilingContextPara {
 public:
  struct TensorDescription {
    TensorDescription(const StorageShape& shape, ge::DataType dtype, ge::Format format, bool is_const = false,
                      void* contents = nullptr)
        : shape_(shape), dtype_(dtype), format_(format), isConst_(is_const), constValue_(contents) {}

    StorageShape shape_;
    ge::DataType dtype_;
    ge::Format format_;
    bool isConst_;
    void* constValue_;
  };

  struct OpAttr {
    OpAttr(std::string name, Ops::Math::AnyValue value) : attrName_(std::move(name)), attr_(std::move(value)) {}

    std::string attrName_;
    Ops::Math::AnyValue attr_;
  };

  using Tensors = std::vector<TensorDescription>;
  using Attrs = std::vector<OpAttr>;
  using Counts = std::vector<uint32_t>;

  static constexpr uint64_t kCores = 64;
  static constexpr uint64_t kUbBytes = 262144;
  static constexpr uint64_t kCapacity = 4096;

  TilingContextPara(const std::string& op, const Tensors& inputs, const Tensors& outputs, const Attrs& attrs,
                    const Counts& input_counts, const Counts& output_counts, void* compile_info = nullptr,
                    uint64_t cores = kCores, uint64_t ub_bytes = kUbBytes, uint64_t capacity = kCapacity)
      : opName_(op),
        inputInstanceNum_(input_counts),
        outputInstanceNum_(output_counts),
        inputTensorDesc_(inputs),
        outputTensorDesc_(outputs),
        attrs_(attrs),
        coreNum_(cores),
        ubSize_(ub_bytes),
        tilingDataSize_(capacity),
        compileInfo_(compile_info) {}
  TilingContextPara(const std::string& op, const Tensors& inputs, const Tensors& outputs, const Counts& input_counts,
                    const Counts& output_counts, void* compile_info = nullptr, uint64_t cores = kCores,
                    uint64_t ub_bytes = kUbBytes, uint64_t capacity = kCapacity)
      : TilingContextPara(op, inputs, outputs, Attrs(), input_counts, output_counts, compile_info, cores, ub_bytes,
                          capacity) {}
  TilingContextPara(const std::string& op, const Tensors& inputs, const Tensors& outputs, const Attrs& attrs,
                    void* compile_info = nullptr, uint64_t cores = kCores, uint64_t ub_bytes = kUbBytes,
                    uint64_t capacity = kCapacity)
      : TilingContextPara(op, inputs, outputs, attrs, Counts(), Counts(), compile_info, cores, ub_bytes, capacity) {}
  TilingContextPara(const std::string& op, const Tensors& inputs, const Tensors& outputs, void* compile_info = nullptr,
                    uint64_t cores = kCores, uint64_t ub_bytes = kUbBytes, uint64_t capacity = kCapacity)
      : TilingContextPara(op, inputs, outputs, Attrs(), compile_info, cores, ub_bytes, capacity) {}

  std::string opName_;
  Counts inputInstanceNum_;
  Counts outputInstanceNum_;
  Tensors inputTensorDesc_;
  Tensors outputTensorDesc_;
  Attrs attrs_;
  uint64_t coreNum_;
  uint64_t ubSize_;
  uint64_t tilingDataSize_;
  void* compileInfo_;
};

}  // namespace drop_in
}  // namespace gert

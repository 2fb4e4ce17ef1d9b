// The shapes and tensors of CANN's graph API, which legacy tiling functions and the algorithm libraries take.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "fakers/host/graph/ascend_string.h"
#include "fakers/host/graph/types.h"

namespace ge {

class Shape {
 public:
  Shape() = default;
  explicit Shape(const std::vector<int64_t>& dims) : dims_(dims) {}

  /// 0 for an unknown rank.
  size_t GetDimNum() const;
  /// 0 beyond the rank.
  int64_t GetDim(size_t index) const { return index < dims_.size() ? dims_[index] : 0; }
  graphStatus SetDim(size_t index, int64_t dim);
  std::vector<int64_t> GetDims() const { return dims_; }
  /// -1 if a dim is unknown, and 0 for a scalar or a product that overflows.
  int64_t GetShapeSize() const;

 private:
  std::vector<int64_t> dims_;
};

class TensorDesc {
 public:
  using ShapeRange = std::vector<std::pair<int64_t, int64_t>>;

  TensorDesc() = default;
  explicit TensorDesc(Shape shape, Format format = FORMAT_ND, DataType type = DT_FLOAT)
      : shape_(std::move(shape)), format_(format), type_(type) {}

  void Update(const Shape& shape, Format format = FORMAT_ND, DataType type = DT_FLOAT);
  graphStatus SetUnknownDimNumShape();
  graphStatus SetShapeRange(const ShapeRange& range);
  graphStatus GetShapeRange(ShapeRange& range) const;
  graphStatus GetName(AscendString& name) const;

  // clang-format off
  Shape GetShape() const { return shape_; }
  Shape GetOriginShape() const { return origin_shape_; }
  Format GetFormat() const { return format_; }
  Format GetOriginFormat() const { return origin_format_; }
  DataType GetDataType() const { return type_; }
  std::string GetName() const { return name_; }
  int64_t GetSize() const { return size_; }
  int64_t GetRealDimCnt() const { return real_rank_; }
  Placement GetPlacement() const { return placement_; }
  void SetShape(const Shape& shape) { shape_ = shape; }
  void SetOriginShape(const Shape& shape) { origin_shape_ = shape; }
  void SetFormat(Format format) { format_ = format; }
  void SetOriginFormat(Format format) { origin_format_ = format; }
  void SetDataType(DataType type) { type_ = type; }
  void SetName(const std::string& name) { name_ = name; }
  void SetSize(int64_t size) { size_ = size; }
  void SetRealDimCnt(int64_t rank) { real_rank_ = rank; }
  void SetPlacement(Placement placement) { placement_ = placement; }
  // clang-format on

 private:
  Shape shape_;
  Shape origin_shape_;
  ShapeRange range_;
  Format format_ = FORMAT_ND;
  Format origin_format_ = FORMAT_ND;
  DataType type_ = DT_FLOAT;
  std::string name_;
  int64_t size_ = 0;
  int64_t real_rank_ = 0;
  Placement placement_ = kPlacementHost;
};

/// Copies share the description and the data.
class Tensor {
 public:
  Tensor();
  explicit Tensor(const TensorDesc& desc);
  Tensor(const TensorDesc& desc, const std::vector<uint8_t>& data);
  Tensor(const TensorDesc& desc, const uint8_t* data, size_t size);
  Tensor Clone() const;

  TensorDesc GetTensorDesc() const;
  graphStatus SetTensorDesc(const TensorDesc& desc);
  const uint8_t* GetData() const;
  uint8_t* GetData();
  size_t GetSize() const;
  graphStatus SetData(const std::vector<uint8_t>& data);
  graphStatus SetData(const uint8_t* data, size_t size);

  DataType GetDataType() const { return GetTensorDesc().GetDataType(); }
  Format GetFormat() const { return GetTensorDesc().GetFormat(); }
  Format GetOriginFormat() const { return GetTensorDesc().GetOriginFormat(); }
  size_t GetShapeDimNum() const { return GetTensorDesc().GetShape().GetDimNum(); }
  size_t GetOriginShapeDimNum() const { return GetTensorDesc().GetOriginShape().GetDimNum(); }
  int64_t GetShapeDim(size_t index) const { return GetTensorDesc().GetShape().GetDim(index); }
  int64_t GetOriginShapeDim(size_t index) const { return GetTensorDesc().GetOriginShape().GetDim(index); }

 private:
  struct Contents;
  std::shared_ptr<Contents> contents_;
};

}  // namespace ge

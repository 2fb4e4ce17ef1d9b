#include "harness/model/storage_shape.h"

#include <algorithm>

namespace tilecheck {
namespace {

constexpr int64_t kCubeSide = 16;
constexpr int kBlockBits = 256;

int64_t Blocks(int64_t length, int64_t block) { return length / block + (length % block != 0 ? 1 : 0); }

// The length of the innermost dim of a blocked format.
int64_t InnerBlock(const Tensor& tensor) {
  switch (tensor.format) {
    case Format::kFRACTAL_NZ_C0_2: return 2;
    case Format::kFRACTAL_NZ_C0_4: return 4;
    case Format::kFRACTAL_NZ_C0_8: return 8;
    case Format::kFRACTAL_NZ_C0_16: return 16;
    case Format::kFRACTAL_NZ_C0_32: return 32;
    default: return std::max<int64_t>(kCubeSide, kBlockBits / std::max(BitsOf(tensor.dtype), 4));
  }
}

}  // namespace

void FitRank(Dims& shape, size_t rank) {
  if (shape.size() > rank) shape.erase(shape.begin(), shape.end() - static_cast<ptrdiff_t>(rank));
  shape.insert(shape.begin(), rank - shape.size(), 1);
}

void SetOriginShape(Tensor& tensor, Dims shape) {
  const int64_t c0 = InnerBlock(tensor);
  tensor.view.reset();
  tensor.expand_dims.clear();
  switch (tensor.format) {
    case Format::kFRACTAL_NZ:
    case Format::kFRACTAL_NZ_C0_2:
    case Format::kFRACTAL_NZ_C0_4:
    case Format::kFRACTAL_NZ_C0_8:
    case Format::kFRACTAL_NZ_C0_16:
    case Format::kFRACTAL_NZ_C0_32:
      FitRank(shape, std::clamp<size_t>(shape.size(), 2, kMaxRank - 2));
      tensor.shape.assign(shape.begin(), shape.end() - 2);
      tensor.shape.insert(tensor.shape.end(),
                          {Blocks(shape.back(), c0), Blocks(shape.end()[-2], kCubeSide), kCubeSide, c0});
      tensor.origin_format = Format::kND;
      break;
    case Format::kNC1HWC0:
      FitRank(shape, 4);
      tensor.shape = {shape[0], Blocks(shape[1], c0), shape[2], shape[3], c0};
      tensor.origin_format = Format::kNCHW;
      break;
    case Format::kNDC1HWC0:
      FitRank(shape, 5);
      tensor.shape = {shape[0], shape[2], Blocks(shape[1], c0), shape[3], shape[4], c0};
      tensor.origin_format = Format::kNCDHW;
      break;
    case Format::kFRACTAL_Z:
      FitRank(shape, 4);
      tensor.shape = {ElementCount({Blocks(shape[1], c0), shape[2], shape[3]}).value_or(INT64_MAX),
                      Blocks(shape[0], kCubeSide), kCubeSide, c0};
      tensor.origin_format = Format::kNCHW;
      break;
    default:
      tensor.shape = std::move(shape);
      tensor.origin_shape.reset();
      tensor.origin_format.reset();
      return;
  }
  tensor.origin_shape = std::move(shape);
}

}  // namespace tilecheck

#include "harness/contract/relations/model_sizes.h"

#include <algorithm>

namespace tilecheck {

Dims ModelSizes::AllSizes() const {
  Dims all;
  for (const Dims& sizes : by_role) {
    for (const int64_t size : sizes) {
      for (const int64_t degree : kParallelDegrees) {
        if (size % degree == 0) all.push_back(size / degree);
      }
    }
  }
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

const ModelSizes& CommonModelSizes() {
  static const ModelSizes kSizes = [] {
    using enum SizeRole;
    ModelSizes sizes;
    sizes.Of(kHidden) = {512,  768,  896,  1024, 1536, 2048, 2560,  2880, 3072,
                         3584, 4096, 5120, 6144, 7168, 8192, 12288, 16384};
    sizes.Of(kIntermediate) = {768,   1408,  1536,  2048,  3072,  4864,  8960,  9728,  11008,
                               12288, 13824, 14336, 18432, 18944, 25600, 27648, 28672, 29568};
    sizes.Of(kHeads) = {1, 2, 4, 8, 12, 16, 28, 32, 40, 48, 64, 96, 128};
    sizes.Of(kHeadSize) = {64, 80, 96, 128, 192, 256, 512, 576};
    sizes.Of(kExperts) = {8, 16, 32, 60, 64, 128, 160, 256, 384, 512};
    sizes.Of(kTopK) = {1, 2, 4, 6, 8, 10};
    sizes.Of(kVocabulary) = {32000, 50257, 102400, 128256, 129280, 151552, 151936, 152064, 163840, 201088, 262144};
    return sizes;
  }();
  return kSizes;
}

bool IsModelWidth(int64_t size) {
  constexpr int64_t kNarrowest = 8;
  constexpr int64_t kUsualAlignment = 16;
  static const Dims kCommon = CommonModelSizes().AllSizes();
  if (size < kNarrowest || size > kMaxTokens) return false;
  return size % kUsualAlignment == 0 || std::ranges::binary_search(kCommon, size);
}

}  // namespace tilecheck

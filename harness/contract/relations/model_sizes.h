// The sizes that models give their tensors.
#pragma once

#include <array>
#include <cstdint>

#include "harness/model/tensor.h"

namespace tilecheck {

/// What a size counts.
enum class SizeRole : uint8_t {
  kHidden,        ///< Channels of a hidden state, or of a low-rank projection of it.
  kIntermediate,  ///< Channels inside a feed-forward layer or an expert.
  kHeads,
  kHeadSize,
  kExperts,
  kTopK,
  kVocabulary,
};
constexpr size_t kSizeRoles = 7;

/// The most tokens in one call, which is also the largest dim that counts as typical.
constexpr int64_t kMaxTokens = int64_t{1} << 20;

/// The tensor-parallel degrees by which a size may be divided.
constexpr std::array<int64_t, 5> kParallelDegrees{1, 2, 4, 8, 16};

struct ModelSizes {
  std::vector<Dims> by_role = std::vector<Dims>(kSizeRoles);  ///< Undivided. A role that the model lacks is empty.

  const Dims& Of(SizeRole role) const { return by_role[static_cast<size_t>(role)]; }
  Dims& Of(SizeRole role) { return by_role[static_cast<size_t>(role)]; }

  /// Every size, and its share under each tensor-parallel degree that divides it. Sorted.
  Dims AllSizes() const;

  TILECHECK_FIELDS(by_role)
};

/// The sizes of widely used open language models, from a few hundred million parameters up.
const ModelSizes& CommonModelSizes();

/// Whether a model could have this as the innermost dim of its data: it is a common size of at least 8, or is a
/// multiple of 16, as hardware leads designers to choose.
bool IsModelWidth(int64_t size);

}  // namespace tilecheck

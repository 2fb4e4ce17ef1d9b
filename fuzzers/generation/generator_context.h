// What every step of making a case needs to know.
#pragma once

#include <string>
#include <vector>

#include "fuzzers/generation/chooser.h"
#include "fuzzers/generation/number_lists.h"
#include "harness/contract/relations/model_sizes.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Tensors have at most 2^kMaxSizeBits elements, which is past both 32-bit limits.
constexpr int kMaxSizeBits = 34;

constexpr int64_t kMaxListLength = 1025;

struct GeneratorContext {
  const OpSignature& signature;
  Chooser chooser;
  int64_t cores = 1;
  int64_t ub_bytes = 0;
  int64_t memory_bytes = 0;
  ModelSizes model = CommonModelSizes();
  std::vector<std::string> words{};  ///< Candidates for string attributes, from the operator's source.
  /// By attribute: the strings that the operator was seen to compare it with, which are better candidates.
  std::vector<std::vector<std::string>> compared_words{};
  std::vector<bool> inputs_read{};  ///< By IR index: whether the operator was seen to read the input's contents.
  bool any_accepted = false;
  uint64_t fruitless_fresh_cases = 0;  ///< Those that were made before the operator had accepted anything.
  bool wants_typical = false;          ///< Whether the case that is being made takes its sizes from `model`.
  int size_bits = kMaxSizeBits;        ///< Lowered while large tensors make the operator slow.

  /// Few operators check their outputs' shapes, so one that strayed from the inputs would be accepted and raise false
  /// alarms. It changes on its own only if the operator complains of it, or has accepted nothing yet.
  bool MayChange(const NumberList& list) const {
    return list.kind != ListKind::kOutputShape || list.blamed || !any_accepted;
  }
};

}  // namespace tilecheck

// What every step of making a case needs to know.
#pragma once

#include <string>
#include <vector>

#include "fuzzers/generation/chooser.h"
#include "fuzzers/generation/rows.h"
#include "harness/model/signature.h"

namespace tilecheck {

/// Tensors have at most 2^kMaxSizeBits elements, which is past both 32-bit limits.
constexpr int kMaxSizeBits = 34;

constexpr int64_t kMaxListLength = 1025;

struct Workshop {
  const OpSignature& signature;
  Chooser chooser;
  int64_t cores = 1;
  int64_t ub_bytes = 0;
  int64_t memory_bytes = 0;
  std::vector<std::string> words{};  ///< Candidates for string attributes.
  std::vector<bool> inputs_read{};   ///< By IR index: whether the operator was seen to read the input's contents.
  bool any_accepted = false;
  int size_bits = kMaxSizeBits;  ///< Lowered while large tensors make the operator slow.

  /// Few operators check their outputs' shapes, so one that strayed from the inputs would be accepted and raise false
  /// alarms. It changes on its own only if the operator complains of it, or has accepted nothing yet.
  bool MayChange(const Row& row) const { return row.kind != RowKind::kOutputShape || row.blamed || !any_accepted; }
};

}  // namespace tilecheck

// Tells an unsigned sum or product of sizes that wraps by mistake from arithmetic that is meant to wrap.
//
// Wrapping is defined behaviour, and hashes, random numbers and sums with a negative term rely on it. So a wrap is a
// fault only if its numbers can be sizes of the case, and its statement is neither a hash nor there only to be logged.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/model/case.h"

namespace tilecheck {

struct UnsignedWrap {
  enum class Operation : uint8_t { kSum, kProduct };

  Operation operation = Operation::kSum;
  unsigned bits = 32;
  uint64_t left = 0;
  uint64_t right = 0;
};

/// Whether both operands can have been computed from the sizes of this case.
bool IsWrapOfSizes(const UnsignedWrap& wrap, const Case& bound_case);

/// Whether the statement at this line, counted from 1, mixes bits: it speaks of a hash or a seed, uses xor, or
/// subtracts again what it has added.
bool LooksDeliberate(const UnsignedWrap& wrap, const std::vector<std::string>& lines, size_t line);

/// Whether the statement's result cannot reach the plan: it is a call that logs, or sets a local variable which only
/// such calls read.
bool IsOnlyLogged(const std::vector<std::string>& lines, size_t line);

}  // namespace tilecheck

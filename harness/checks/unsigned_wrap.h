// Tells an unsigned sum or product of sizes that wraps by mistake from arithmetic that is meant to wrap.
//
// Wrapping is defined behaviour, and hashes, random numbers and sums with a negative term rely on it. So a wrap is a
// fault only if its numbers can be sizes of the case, and its statement is neither a hash nor there only to be logged.
// That goes by the statement's operators and calls. What its variables are called, and its comments, play no part.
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

/// Both count from 1.
struct CodePlace {
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const CodePlace&) const = default;
};

struct CodeToken {
  std::string text;
  bool is_name;
  CodePlace place;
};

/// The tokens of a source file, without its comments.
std::vector<CodeToken> CodeOfLines(const std::vector<std::string>& lines);

/// Whether the statement at this place mixes bits: it uses xor, folds numbers into one, or subtracts again what it has
/// added.
bool LooksDeliberate(const UnsignedWrap& wrap, const std::vector<CodeToken>& code, CodePlace place);

/// Whether the statement's result cannot reach the plan: it is a call that logs, or sets a local variable which only
/// such calls read.
bool IsOnlyLogged(const std::vector<CodeToken>& code, CodePlace place);

}  // namespace tilecheck

// What variables that were never set hold, in the two builds of an operator.
#pragma once

#include <cstdint>
#include <optional>

#include "harness/model/fields.h"

namespace tilecheck {

/// In the usual build, a local variable starts as 0, and fresh heap memory holds AddressSanitizer's default byte.
constexpr uint8_t kUsualHeapByte = 0xbe;

/// In the patterned build both hold this, which is what clang's -ftrivial-auto-var-init=pattern puts in an integer.
constexpr uint8_t kUninitialisedByte = 0xaa;

/// What a run of the patterned build gets when it loads a number that still holds the pattern.
struct UnsetStandIn {
  std::optional<uint64_t> value{};  ///< If there is none, it gets what the usual build would.

  TILECHECK_FIELDS(value)
};

}  // namespace tilecheck

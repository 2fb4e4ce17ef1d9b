// Evaluates the integer expressions that keys and preprocessor conditions are written in.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "harness/checks/kernel_text/source_tokens.h"

namespace tilecheck {

using NameValue = std::function<std::optional<uint64_t>(const std::string& name)>;

/// Nothing if the value depends on a name without one, or the syntax is beyond unsigned arithmetic and logic.
std::optional<uint64_t> Evaluate(TokenSpan expression, const NameValue& value_of);

}  // namespace tilecheck

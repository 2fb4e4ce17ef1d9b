// Changes to a JSON text that leave it JSON. Nearly every change to its bytes would stop at the syntax.
#pragma once

#include <optional>
#include <string>

namespace tilecheck {

/// Replaces, repeats or removes one value. Nothing if `text` is not a JSON object or array.
std::optional<std::string> MutateJson(const std::string& text, unsigned seed);

}  // namespace tilecheck

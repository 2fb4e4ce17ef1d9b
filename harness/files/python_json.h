// JSON as Python's `json` module writes it, for the files of other tools.
#pragma once

#include "harness/files/json.h"

namespace tilecheck {

/// As ParseJson, but it also takes the bare words `Infinity`, `-Infinity` and `NaN`, which JSON lacks. They become the
/// strings of NumberToJson.
Json ParsePythonJson(std::string_view text, const std::string& source);

}  // namespace tilecheck

// The Python literals that fill the cells of a TTK table.
#pragma once

#include <string_view>

#include "harness/files/json.h"

namespace tilecheck {

/// Tuples and lists become arrays, dicts objects, None null, and `inf` and `nan` floats. Any other bare word is a
/// string. Parentheses always make a tuple, because `(512)` in a table is `(512,)` with its comma lost.
/// Throws InputError that gives the position of the fault.
Json ParsePythonLiteral(std::string_view text);

}  // namespace tilecheck

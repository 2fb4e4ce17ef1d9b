// Finds the overloads of a function that differ from it only in the address spaces of their pointers.
//
// Of three or more such twins clang reports only the second, so finding the others by compiling would take a pass over
// the whole SDK for each.
#pragma once

#include <string>
#include <vector>

namespace tilecheck {

/// `name` is the offset in `text` of the name of a function that is being defined. Returns the offsets of the names of
/// its later twins, as far as they lie in the same scope and in the same branch of the preprocessor.
std::vector<size_t> LaterTwins(const std::string& text, size_t name);

}  // namespace tilecheck

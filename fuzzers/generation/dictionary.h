// The words that an operator's source holds, as candidates for its string attributes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tilecheck {

/// Appends each string literal of C++ `source` that is one short word, unless `words` has it or is full.
void CollectWords(std::string_view source, std::vector<std::string>& words);

}  // namespace tilecheck

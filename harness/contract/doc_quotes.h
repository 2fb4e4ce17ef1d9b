// Finds what an operator's own documents say of some of its names. It is shown to the user, and decides nothing.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tilecheck {

struct DocQuote {
  std::filesystem::path file{};
  size_t line = 0;
  std::string text{};  ///< Without markup, and cut short if it is long.
};

/// The few passages of the folder's Markdown files, and of those in its `docs`, that say most about the names. A
/// passage is a line, or a row of an HTML table. `cu_seqlens` is also found as `cuSeqlens` and `cuSeqlensOptional`, as
/// API pages spell it.
std::vector<DocQuote> QuoteDocs(const std::filesystem::path& folder, const std::vector<std::string>& names);

}  // namespace tilecheck

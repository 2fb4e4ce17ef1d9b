// A first adapter for a folder whose tiling registers nothing. docs/adapters.md describes adapters.
#pragma once

#include <filesystem>
#include <string>

#include "tools/build/host/builder.h"

namespace tilecheck {

struct AdapterDraft {
  std::string text;
  std::string function;  ///< The one that it calls.
  /// Whether every argument is made from the case. If not, it rejects every case, and says what is left to write.
  bool is_complete = false;
};

/// Drafts the file that is to lie in `home`, around the likeliest tiling function of the folder's host sources.
/// Throws InputError if none of them works out a tiling or launches a kernel.
AdapterDraft DraftAdapter(const OperatorFolder& op, const std::filesystem::path& home);

}  // namespace tilecheck

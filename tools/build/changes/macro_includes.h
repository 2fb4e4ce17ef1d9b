// The headers that `#include MACRO` may stand for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/build/host/source_file.h"

namespace tilecheck {

/// Every header that `macro` is defined as, directly or through other macros, in `files` or by the -D of `flags`.
/// Nothing if it has no definition, or one that puts a name together.
std::optional<std::vector<Include>> HeadersNamedBy(const std::string& macro,
                                                   const std::vector<const SourceFile*>& files,
                                                   const std::vector<std::string>& flags);

}  // namespace tilecheck

// kernel_tiling/kernel_tiling.h, which an SDK source tree lacks because the SDK's own build generates it.
#pragma once

#include <string>
#include <vector>

#include "tools/build/host/source_file.h"

namespace tilecheck {

/// The plain structs that kernels see in place of the `BEGIN_TILING_DATA_DEF` classes of these headers.
std::string KernelTilingHeader(const std::vector<const SourceFile*>& tiling_data_headers);

}  // namespace tilecheck

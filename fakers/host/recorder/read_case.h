// The case that a test's tiling context describes.
#pragma once

#include "fakers/host/context/tiling_context.h"
#include "harness/model/case.h"

namespace tilecheck {

/// Everything but the attributes and the compile info, whose types the context has lost. A constant has the size that
/// its shape implies; where the test's memory ends sooner, the rest is zero. One above 1 MiB is left without a value.
Case ReadCase(gert::TilingContext& context);

}  // namespace tilecheck

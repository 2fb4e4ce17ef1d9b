// Stands in for the headers of Ascend C's tiling library when no `--with` tree has them. Most operators that include
// those use only what they bring along; one that calls the library fails to compile, and the builder says what it
// needs.
#pragma once

#include <algorithm>
#include <map>
#include <string>

#include "fakers/host/platform/platform_ascendc.h"
#include "fakers/host/tiling_data/tiling_def.h"

namespace AscendC {}
namespace matmul_tiling {}

// Stands in for the structs that the SDK's build generates, when no `--with` tree has their definitions.
#pragma once

#include <cstdint>

namespace AscendC::tiling {}

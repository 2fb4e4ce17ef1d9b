// Describes the tiling data classes that the operators of this program have registered.
#pragma once

#include "harness/model/tiling_classes.h"

namespace tilecheck {

TilingClasses DescribeTilingClasses();

}  // namespace tilecheck

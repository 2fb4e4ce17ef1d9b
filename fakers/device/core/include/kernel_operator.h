// The built-in AscendC core: the calls that a kernel in the style of msopgen makes, for when there is no SDK. Each
// tells the device model which bytes it touches, and computes nothing. docs/kernels.md lists them.
#ifndef TILECHECK_KERNEL_OPERATOR_H
#define TILECHECK_KERNEL_OPERATOR_H

#include <algorithm>
#include <cmath>
#include <limits>

#include "fakers/device/common/entry.h"
#include "fakers/device/common/keywords.h"
#include "fakers/device/common/tiling_macros.h"
#include "fakers/device/core/cube.h"
#include "fakers/device/core/data_copy.h"
#include "fakers/device/core/element_wise.h"
#include "fakers/device/core/library_functions.h"
#include "fakers/device/core/pipe.h"
#include "fakers/device/core/queues.h"
#include "fakers/device/core/rearrangements.h"
#include "fakers/device/core/reductions.h"
#include "fakers/device/core/selections.h"
#include "fakers/device/core/synchronisation.h"
#include "fakers/device/core/system.h"
#include "fakers/device/core/template_key.h"
#include "fakers/device/core/tensor_list.h"

// It must come last.
#include "fakers/device/common/declarations.h"

#endif

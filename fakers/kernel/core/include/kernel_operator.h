// The built-in AscendC core: the calls that a kernel in the style of msopgen makes, for when there is no SDK. Each
// tells the device model which bytes it touches, and computes nothing. docs/kernels.md lists them.
#ifndef TILECHECK_KERNEL_OPERATOR_H
#define TILECHECK_KERNEL_OPERATOR_H

#include <algorithm>
#include <cmath>
#include <limits>

#include "fakers/kernel/common/entry.h"
#include "fakers/kernel/common/keywords.h"
#include "fakers/kernel/common/tiling_macros.h"
#include "fakers/kernel/core/data_copy.h"
#include "fakers/kernel/core/element_wise.h"
#include "fakers/kernel/core/pipe.h"
#include "fakers/kernel/core/reductions.h"
#include "fakers/kernel/core/synchronisation.h"
#include "fakers/kernel/core/system.h"
#include "fakers/kernel/core/template_key.h"
#include "fakers/kernel/core/tensor_list.h"

// It must come last.
#include "fakers/kernel/common/declarations.h"

#endif

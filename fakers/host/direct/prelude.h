// What the builder precompiles for the host's side of a directly launched operator. It stands in for the headers of
// PyTorch, of torch_npu and of AscendCL, and for what `kernel_operator.h` gives the host.
#pragma once

#include <stdlib.h>  // NOLINT(modernize-deprecated-headers): see securec.h

#include <cassert>
#include <cstdio>

#include "fakers/host/direct/acl_memory.h"
#include "fakers/host/direct/host_keywords.h"
#include "fakers/host/direct/kernel_launch.h"
#include "fakers/host/direct/program.h"
#include "fakers/host/prelude.h"
#include "fakers/host/torch/npu.h"
#include "fakers/host/torch/torch_operator.h"

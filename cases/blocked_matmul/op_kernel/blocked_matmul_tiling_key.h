// BlockedMatmul's kernels. There is none that both splits K and reads b transposed.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

ASCENDC_TPL_ARGS_DECL(BlockedMatmul, ASCENDC_TPL_BOOL_DECL(kTransposeB, 0, 1), ASCENDC_TPL_BOOL_DECL(kSplitK, 0, 1));

ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(kTransposeB, 0, 1), ASCENDC_TPL_BOOL_SEL(kSplitK, 0)),
                ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(kTransposeB, 0), ASCENDC_TPL_BOOL_SEL(kSplitK, 1)));

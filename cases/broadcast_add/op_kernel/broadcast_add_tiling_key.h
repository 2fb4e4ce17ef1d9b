// BroadcastAdd's kernels: flat or strided reads, with 32-bit or 64-bit indexes.
#pragma once

#include "ascendc/host_api/tiling/template_argument.h"

#define BROADCAST_ADD_FLAT 0
#define BROADCAST_ADD_STRIDED 1

ASCENDC_TPL_ARGS_DECL(BroadcastAdd,
                      ASCENDC_TPL_UINT_DECL(kReads, 1, ASCENDC_TPL_UI_LIST, BROADCAST_ADD_FLAT, BROADCAST_ADD_STRIDED),
                      ASCENDC_TPL_BOOL_DECL(kWideIndex, 0, 1));

ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_UINT_SEL(kReads, ASCENDC_TPL_UI_LIST, BROADCAST_ADD_FLAT,
                                                          BROADCAST_ADD_STRIDED),
                                     ASCENDC_TPL_BOOL_SEL(kWideIndex, 0, 1)));

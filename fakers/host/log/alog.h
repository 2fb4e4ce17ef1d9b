// The log of applications and custom operators.
#pragma once

#include "fakers/host/log/dlog.h"

extern "C" {
/// 1 if lines of this level are wanted.
int32_t AlogCheckDebugLevel(uint32_t module, int32_t level);
int32_t AlogRecord(uint32_t module, uint32_t log_type, int32_t level, const char* format, ...);
}

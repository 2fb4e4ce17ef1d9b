// CANN's low-level logging macros, which its algorithm libraries use.
#pragma once

#include <cstring>

#include "fakers/host/log/log_levels.h"

// Projects test these guards of CANN's headers before they declare the same names themselves.
#ifndef LOG_TYPES_H_
#define LOG_TYPES_H_
#endif
#ifndef DLOG_PUB_H_
#define DLOG_PUB_H_
#endif

enum { DLOG_TYPE_DEBUG, DLOG_TYPE_RUN, DLOG_TYPE_MAX };

/// The modules that host code of operators logs under.
enum {
  SLOG = 0,
  RUNTIME = 7,
  APP = 33,
  AICPU = 36,
  FE = 39,
  GE = 45,
  ASCENDCL = 48,
  TBE = 57,
  OP = 63,
  ASCENDCKERNEL = 69
};

#define DEBUG_LOG_MASK 0x00010000U
#define RUN_LOG_MASK 0x01000000U
#define MSG_LENGTH 1024

#define dlog_debug(module, ...) TILECHECK_LOG(DLOG_DEBUG, __VA_ARGS__)
#define dlog_info(module, ...) TILECHECK_LOG(DLOG_INFO, __VA_ARGS__)
#define dlog_warn(module, ...) TILECHECK_LOG(DLOG_WARN, __VA_ARGS__)
#define dlog_error(module, ...) TILECHECK_LOG(DLOG_ERROR, __VA_ARGS__)
#define Dlog(module, level, ...) TILECHECK_LOG(level, __VA_ARGS__)
#define DlogSub(module, submodule, level, ...) TILECHECK_LOG(level, __VA_ARGS__)

// The logging and checking macros of operators. The first argument names the operator: it is evaluated with the rest,
// but left out of the line, since a run has one operator.
#pragma once

#include "fakers/host/log/log_levels.h"
#include "fakers/host/log/op_names.h"
#include "fakers/host/log/structured_errors.h"

constexpr int32_t OP_MODULE_ID = 63;

#ifndef OP_SUBMOD_NAME
#define OP_SUBMOD_NAME "OPS_BASE"
#endif

#ifndef unlikely
#define unlikely(condition) __builtin_expect((condition), 0)
#endif
#ifndef likely
#define likely(condition) __builtin_expect((condition), 1)
#endif

#define TILECHECK_OP_LOG(level, op, ...)                                                             \
  (::tilecheck::probe::LogEnabled(level)                                                             \
       ? (static_cast<void>(op), ::tilecheck::probe::Log(level, __FILE__, __LINE__, "" __VA_ARGS__)) \
       : void())
#define TILECHECK_OP_ERROR(op, ...) \
  (static_cast<void>(op), ::tilecheck::probe::Log(DLOG_ERROR, __FILE__, __LINE__, "" __VA_ARGS__))

#define OP_LOGD(op, ...) TILECHECK_OP_LOG(DLOG_DEBUG, op, __VA_ARGS__)
#define OP_LOGI(op, ...) TILECHECK_OP_LOG(DLOG_INFO, op, __VA_ARGS__)
#define OP_LOGW(op, ...) TILECHECK_OP_LOG(DLOG_WARN, op, __VA_ARGS__)
#define OP_LOGE(op, ...) TILECHECK_OP_ERROR(op, __VA_ARGS__)
#define OP_LOGE_WITHOUT_REPORT(op, ...) TILECHECK_OP_ERROR(op, __VA_ARGS__)
#define OP_LOGE_LIBOPAPI_REPORT(op, ...) TILECHECK_OP_ERROR(op, __VA_ARGS__)
#define D_OP_LOGD(op, ...) TILECHECK_OP_LOG(DLOG_DEBUG, op, __VA_ARGS__)
#define D_OP_LOGI(op, ...) TILECHECK_OP_LOG(DLOG_INFO, op, __VA_ARGS__)
#define D_OP_LOGW(op, ...) TILECHECK_OP_LOG(DLOG_WARN, op, __VA_ARGS__)
#define D_OP_LOGE(op, ...) TILECHECK_OP_ERROR(op, __VA_ARGS__)
#define OpLogSub(module, level, op, ...) TILECHECK_OP_LOG(level, op, __VA_ARGS__)
#define OpLogErrSub(module, level, op, ...) TILECHECK_OP_LOG(level, op, __VA_ARGS__)

#define OP_CHECK_IF(failed, report, leave) \
  do {                                     \
    if (failed) {                          \
      report;                              \
      leave;                               \
    }                                      \
  } while (0)

#define OP_CHECK_NULL_WITH_CONTEXT(context, pointer)       \
  do {                                                     \
    if ((pointer) == nullptr) {                            \
      TILECHECK_OP_ERROR(context, "%s is null", #pointer); \
      return ::ge::GRAPH_FAILED;                           \
    }                                                      \
  } while (0)

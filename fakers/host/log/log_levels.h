// CANN's log levels and error reports, and the one macro that every other logging macro expands to.
#pragma once

#include "fakers/host/log/log_calls.h"

#define DLOG_DEBUG 0
#define DLOG_INFO 1
#define DLOG_WARN 2
#define DLOG_ERROR 3
#define DLOG_NULL 4

// As in CANN, the arguments of a line that is not wanted are not evaluated, and the format is a literal or absent.
#define TILECHECK_LOG(level, ...) \
  (::tilecheck::probe::LogEnabled(level) ? ::tilecheck::probe::Log(level, __FILE__, __LINE__, "" __VA_ARGS__) : void())

#define REPORT_INNER_ERR_MSG(code, ...) ::tilecheck::probe::Log(DLOG_ERROR, __FILE__, __LINE__, __VA_ARGS__)
#define REPORT_USER_DEFINED_ERR_MSG(code, ...) REPORT_INNER_ERR_MSG(code, __VA_ARGS__)
#define REPORT_PREDEFINED_ERR_MSG(...) ::tilecheck::LogNumbered(__FILE__, __LINE__, __VA_ARGS__)

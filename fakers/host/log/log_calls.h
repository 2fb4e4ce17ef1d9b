// The functions behind CANN's logging macros. Every line ends in probe::Log.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "fakers/host/probe/probe.h"

extern "C" {
int32_t CheckLogLevel(int32_t module, int32_t level);
void DlogRecord(int32_t module, int32_t level, const char* format, ...);
void DlogVaList(int32_t module, int32_t level, const char* format, va_list arguments);
int32_t dlog_getlevel(int32_t module, int32_t* events_enabled);
/// Accepted and ignored: whoever runs the operator chooses the level.
int32_t dlog_setlevel(int32_t module, int32_t level, int32_t events_enabled);
}

namespace tilecheck {

/// One argument of a structured error: borrowed text, or an integer.
class LogWord {
 public:
  LogWord(const char* text);
  LogWord(const std::string& text);
  LogWord(std::string_view text);
  template <class Integer, std::enable_if_t<std::is_arithmetic_v<Integer> || std::is_enum_v<Integer>, int> = 0>
  LogWord(Integer number) : number_(static_cast<int64_t>(number)) {}

  std::string ToString() const;

 private:
  const char* text_ = nullptr;
  int64_t number_ = 0;  // The length, if there is text.
};

/// Logs an error, with `{0}` to `{3}` in the pattern replaced.
void LogStructured(const char* file, int line, const char* pattern, LogWord first, LogWord second = 0,
                   LogWord third = 0, LogWord fourth = 0);

/// Logs one of CANN's numbered errors with its arguments, and returns 0.
int32_t LogNumbered(const char* file, int line, const char* code, const std::vector<const char*>& keys = {},
                    const std::vector<const char*>& values = {});

}  // namespace tilecheck

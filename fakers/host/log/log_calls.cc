#include "fakers/host/log/log_calls.h"

#include <fmt/format.h>

#include "harness/model/outcome.h"

namespace {

constexpr int kError = static_cast<int>(tilecheck::LogLevel::kError);

}  // namespace

int32_t CheckLogLevel(int32_t, int32_t level) { return tilecheck::probe::LogEnabled(level) ? 1 : 0; }

void DlogVaList(int32_t, int32_t level, const char* format, va_list arguments) {
  tilecheck::probe::LogV(level, "dlog", 0, format, arguments);
}

void DlogRecord(int32_t module, int32_t level, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  DlogVaList(module, level, format, arguments);
  va_end(arguments);
}

int32_t dlog_getlevel(int32_t, int32_t* events_enabled) {
  if (events_enabled != nullptr) *events_enabled = 0;
  int level = 0;
  while (level < kError && !tilecheck::probe::LogEnabled(level)) ++level;
  return level;
}

int32_t dlog_setlevel(int32_t, int32_t, int32_t) { return 0; }

namespace tilecheck {

LogWord::LogWord(const char* text) : LogWord(std::string_view(text != nullptr ? text : "(null)")) {}
LogWord::LogWord(const std::string& text) : LogWord(std::string_view(text)) {}
LogWord::LogWord(std::string_view text) : text_(text.empty() ? "" : text.data()), number_(std::ssize(text)) {}

std::string LogWord::ToString() const {
  return text_ != nullptr ? std::string(text_, static_cast<size_t>(number_)) : std::to_string(number_);
}

void LogStructured(const char* file, int line, const char* pattern, LogWord first, LogWord second, LogWord third,
                   LogWord fourth) {
  const std::string text =
      fmt::format(fmt::runtime(pattern), first.ToString(), second.ToString(), third.ToString(), fourth.ToString());
  probe::Log(kError, file, line, "%s", text.c_str());
}

int32_t LogNumbered(const char* file, int line, const char* code, const std::vector<const char*>& keys,
                    const std::vector<const char*>& values) {
  std::string text = code;
  for (size_t i = 0; i < keys.size() && i < values.size(); ++i) {
    text += fmt::format(" {}={}", LogWord(keys[i]).ToString(), LogWord(values[i]).ToString());
  }
  probe::Log(kError, file, line, "%s", text.c_str());
  return 0;
}

}  // namespace tilecheck

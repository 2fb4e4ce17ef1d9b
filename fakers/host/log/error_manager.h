// The older way to report an error to the user. Every report becomes an error line of the call's log.
#pragma once

#include <cinttypes>
#include <cstring>
#include <map>
#include <mutex>
#include <set>

#include "fakers/host/log/log_levels.h"

constexpr size_t LIMIT_PER_MESSAGE = 1024;

namespace error_message {

using char_t = char;

/// The file's name without its folders.
std::string TrimPath(const std::string& path);
/// Returns the length of the text, or -1 if it does not fit.
int32_t FormatErrorMessage(char* buffer, size_t capacity, const char* format, ...);
void ReportInnerError(const char* file, const char* function, uint32_t line, const std::string& code,
                      const char* format, ...);

}  // namespace error_message

class ErrorManager {
 public:
  static ErrorManager& GetInstance();

  /// There is nothing to prepare.
  int32_t Init() { return 0; }

  // These return 0.
  int32_t ReportInterErrMessage(const std::string& code, const std::string& message,
                                const char* file = __builtin_FILE(), int line = __builtin_LINE());
  int32_t ReportErrMessage(const std::string& code, const std::map<std::string, std::string>& arguments,
                           const char* file = __builtin_FILE(), int line = __builtin_LINE());
  void ATCReportErrMessage(const std::string& code, const std::vector<std::string>& keys = {},
                           const std::vector<std::string>& values = {}, const char* file = __builtin_FILE(),
                           int line = __builtin_LINE());

  /// Not implemented: the texts come from templates that only a toolkit has.
  std::string GetErrorMessage();
  /// The prefix of a line, which only the graph compiler sets.
  const std::string& GetLogHeader();
};

#define REPORT_INPUT_ERROR(...) ::ErrorManager::GetInstance().ATCReportErrMessage(__VA_ARGS__)
#define REPORT_ENV_ERROR(...) ::ErrorManager::GetInstance().ATCReportErrMessage(__VA_ARGS__)
#define REPORT_INNER_ERROR(code, ...) ::error_message::ReportInnerError(__FILE__, __func__, __LINE__, code, __VA_ARGS__)
#define REPORT_CALL_ERROR REPORT_INNER_ERROR

#include "fakers/host/log/error_manager.h"

#include <algorithm>
#include <cstdio>

namespace error_message {

std::string TrimPath(const std::string& path) { return path.substr(path.rfind('/') + 1); }

int32_t FormatErrorMessage(char* buffer, size_t capacity, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = std::vsnprintf(buffer, capacity, format, arguments);
  va_end(arguments);
  return static_cast<size_t>(length) < capacity ? length : -1;
}

void ReportInnerError(const char* file, const char*, uint32_t line, const std::string&, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tilecheck::probe::LogV(DLOG_ERROR, file, static_cast<int>(line), format, arguments);
  va_end(arguments);
}

}  // namespace error_message

ErrorManager& ErrorManager::GetInstance() {
  static ErrorManager manager;
  return manager;
}

int32_t ErrorManager::ReportInterErrMessage(const std::string&, const std::string& message, const char* file,
                                            int line) {
  tilecheck::probe::Log(DLOG_ERROR, file, line, "%s", message.c_str());
  return 0;
}

int32_t ErrorManager::ReportErrMessage(const std::string& code, const std::map<std::string, std::string>& arguments,
                                       const char* file, int line) {
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const auto& [key, value] : arguments) {
    keys.push_back(key.c_str());
    values.push_back(value.c_str());
  }
  return tilecheck::LogNumbered(file, line, code.c_str(), keys, values);
}

void ErrorManager::ATCReportErrMessage(const std::string& code, const std::vector<std::string>& keys,
                                       const std::vector<std::string>& values, const char* file, int line) {
  std::map<std::string, std::string> arguments;
  for (size_t i = 0; i < std::min(keys.size(), values.size()); ++i) arguments[keys[i]] = values[i];
  ReportErrMessage(code, arguments, file, line);
}

std::string ErrorManager::GetErrorMessage() { tilecheck::probe::Unsupported("ErrorManager::GetErrorMessage"); }

const std::string& ErrorManager::GetLogHeader() {
  static const std::string kNoHeader;
  return kNoHeader;
}

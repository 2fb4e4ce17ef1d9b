#include "fakers/host/log/printed_output.h"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <ext/stdio_sync_filebuf.h>
#include <iostream>

#include "fakers/host/probe/observer.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

ssize_t WriteAndObserve(void* descriptor, const char* text, size_t size) {
  if (probe::Observer* observer = probe::CurrentObserver()) observer->OnPrinted({text, size});
  return write(static_cast<int>(reinterpret_cast<intptr_t>(descriptor)), text, size);
}

// Unbuffered, so that each piece arrives while the statement that prints it is still on the stack.
FILE* ObservedStream(intptr_t descriptor) {
  FILE* stream = fopencookie(reinterpret_cast<void*>(descriptor), "w", {nullptr, WriteAndObserve, nullptr, nullptr});
  std::setvbuf(stream, nullptr, _IONBF, 0);
  return stream;
}

}  // namespace

void ObservePrintedOutput() {
  std::fflush(stdout);
  stdout = ObservedStream(STDOUT_FILENO);
  stderr = ObservedStream(STDERR_FILENO);
  // The standard streams are used until the process ends, so their buffers are never freed.
  std::cout.rdbuf(new __gnu_cxx::stdio_sync_filebuf<char>(stdout));
  std::cerr.rdbuf(new __gnu_cxx::stdio_sync_filebuf<char>(stderr));
  std::clog.rdbuf(std::cerr.rdbuf());
}

std::optional<LogLevel> LevelOfPrintedLine(std::string_view line) {
  using enum LogLevel;
  constexpr std::pair<std::string_view, LogLevel> kMarks[] = {
      {"debug", kDebug}, {"info", kInfo},   {"warn", kWarning}, {"warning", kWarning}, {"error", kError},
      {"err", kError},   {"fatal", kError}, {"fail", kError},   {"failed", kError},    {"failure", kError}};
  const auto is_separator = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  for (auto start = line.begin(); start != line.end();) {
    const auto end = std::find_if(start, line.end(), is_separator);
    const std::string word = Lowercase(std::string_view(start, end));
    // In "error = 0" the word names a value.
    const bool names_value = Trim(std::string_view(end, line.end())).starts_with('=');
    const bool is_tag = start != line.begin() && start[-1] == '[';
    for (const auto& [mark, level] : kMarks) {
      if (!names_value && (word == mark || (is_tag && word.starts_with(mark)))) return level;
    }
    start = std::find_if_not(end, line.end(), is_separator);
  }
  return std::nullopt;
}

}  // namespace tilecheck

#include "fakers/host/log/alog.h"

#include <charconv>
#include <cstdio>

namespace {

/// Takes a leading `[...]` off the text, and returns what stood in it.
std::string_view TakeBracket(std::string_view& text) {
  const size_t end = text.find(']');
  const std::string_view inside = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  return inside;
}

}  // namespace

int32_t AlogCheckDebugLevel(uint32_t, int32_t level) { return tilecheck::probe::LogEnabled(level) ? 1 : 0; }

// Callers start a line with brackets that hold its place, its module and the thread's number. The place becomes the
// line's location, and the rest is dropped, since the number differs from run to run.
int32_t AlogRecord(uint32_t, uint32_t, int32_t level, const char* format, ...) {
  if (!tilecheck::probe::LogEnabled(level)) return 0;
  char buffer[2 * MSG_LENGTH] = "";
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(buffer, sizeof buffer, format, arguments);
  va_end(arguments);

  std::string_view text = buffer;
  std::string file;
  int line = 0;
  while (text.starts_with('[') && text.find(']') != std::string_view::npos) {
    const std::string_view inside = TakeBracket(text);
    const size_t colon = inside.rfind(':');
    if (line != 0 || colon == std::string_view::npos) continue;
    std::from_chars(inside.data() + colon + 1, inside.data() + inside.size(), line);
    if (line != 0) file = inside.substr(0, colon);
  }
  if (line == 0) text = buffer;
  tilecheck::probe::Log(level, file.c_str(), line, "%s", text.data() + (text.starts_with(' ') ? 1 : 0));
  return 0;
}

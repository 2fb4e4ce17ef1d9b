#include "tools/build/kernel/twin_overloads.h"

#include <algorithm>
#include <regex>

namespace tilecheck {
namespace {

// What stands between the parenthesis at `open` and the next one that closes.
std::string ParametersAt(const std::string& text, size_t open) {
  return text.substr(open, text.find(')', open) - open);
}

std::string WithoutAddressSpaces(const std::string& parameters) {
  static const std::regex kSpaceOrBlank(R"(__(gm|ubuf|local_mem|cbuf|ca|cb|cc|fbuf|biasbuf)__|\s)");
  return std::regex_replace(parameters, kSpaceOrBlank, "");
}

// Where the braces or the branch of an #if end that `from` lies in.
size_t EndOfScope(std::string_view text, size_t from) {
  int braces = 0;
  int conditions = 0;
  for (size_t at = from; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("#if")) ++conditions;
    if (rest.starts_with("#el") && conditions == 0) return at;
    if (rest.starts_with("#endif") && conditions-- == 0) return at;
    if (text[at] == '{') ++braces;
    if (text[at] == '}' && braces-- == 0) return at;
  }
  return text.size();
}

}  // namespace

std::vector<size_t> LaterTwins(const std::string& text, size_t name) {
  const size_t open = text.find('(', name);
  const std::string start = " " + text.substr(name, open + 1 - name);
  const std::string parameters = ParametersAt(text, open);
  const size_t end = EndOfScope(text, open);
  std::vector<size_t> twins;
  for (size_t at = text.find(start, open); at < end; at = text.find(start, at + 1)) {
    const std::string other = ParametersAt(text, at + start.size() - 1);
    const bool is_twin = other != parameters && WithoutAddressSpaces(other) == WithoutAddressSpaces(parameters);
    // One that lies deeper, as in a class, ends its scope sooner.
    if (is_twin && EndOfScope(text, at) == end) twins.push_back(at + 1);
  }
  return twins;
}

}  // namespace tilecheck

#include "fakers/host/direct/kernel_name.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

namespace tilecheck::direct {
namespace {

/// The values in "T = half, Sizes = <1, 2>", with each pack spread out.
std::vector<std::string_view> TemplateValues(std::string_view list) {
  std::vector<std::string_view> values;
  int depth = 0;
  for (size_t start = 0, i = 0; i <= list.size(); ++i) {
    const char c = i < list.size() ? list[i] : ',';
    depth += static_cast<int>(c == '<' || c == '(' || c == '{') - static_cast<int>(c == '>' || c == ')' || c == '}');
    if (c != ',' || depth != 0) continue;
    std::string_view value = list.substr(start, i - start);
    value.remove_prefix(value.find('=') + 2);
    if (value.starts_with('<')) value = value.substr(1, value.size() - 2);
    if (!value.empty()) values.push_back(value);
    start = i + 1;
  }
  return values;
}

}  // namespace

std::string KernelNameOf(std::string_view signature) {
  std::string text(signature);
  constexpr std::string_view kUnnamed = "(anonymous namespace)::";
  for (size_t at = text.find(kUnnamed); at != std::string::npos; at = text.find(kUnnamed))
    text.erase(at, kUnnamed.size());
  const size_t open = text.find('(');
  if (open == std::string::npos) return text;
  const size_t start = text.find(' ') + 1;
  std::string name = text.substr(start, open - start);
  const size_t list = text.find(") [");
  if (list == std::string::npos || name.ends_with('>')) return name;
  const std::string_view values = std::string_view(text).substr(list + 3, text.size() - list - 4);
  return fmt::format("{}<{}>", name, fmt::join(TemplateValues(values), ", "));
}

}  // namespace tilecheck::direct

#include "harness/model/case.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tilecheck {
namespace {

// Runs of equal tensors are folded, since a list can hold hundreds.
std::string ShowList(const std::vector<Tensor>& tensors) {
  std::vector<std::string> runs;
  for (auto at = tensors.begin(); at != tensors.end();) {
    const auto end = std::find_if(at, tensors.end(), [&](const Tensor& other) { return other != *at; });
    runs.push_back(end - at > 1 ? fmt::format("{} x {}", end - at, ToString(*at)) : ToString(*at));
    at = end;
  }
  return fmt::format("({})", fmt::join(runs, ", "));
}

void ShowPorts(const std::vector<Port>& ports, std::vector<std::string>& words) {
  for (const Port& port : ports) {
    if (port.tensors.empty()) continue;
    words.push_back((port.name.empty() ? "" : port.name + "=") +
                    (port.is_list ? ShowList(port.tensors) : ToString(port.tensors[0])));
  }
}

}  // namespace

size_t TensorCount(const std::vector<Port>& ports) {
  size_t count = 0;
  for (const Port& port : ports) count += port.tensors.size();
  return count;
}

std::string ToString(const Case& test_case) {
  std::vector<std::string> words;
  ShowPorts(test_case.inputs, words);
  for (const Attribute& attr : test_case.attrs) words.push_back(attr.name + "=" + ToString(attr.value));
  if (test_case.deterministic != 0) words.emplace_back("deterministic");
  for (const auto& [group, size] : test_case.group_sizes) {
    words.push_back(fmt::format("group_size{}={}", group == kEveryGroup ? "" : "." + group, size));
  }
  for (const auto& [name, value] : test_case.environment) words.push_back(fmt::format("${}={}", name, value));
  if (TensorCount(test_case.outputs) != 0) words.emplace_back("->");
  ShowPorts(test_case.outputs, words);
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace tilecheck

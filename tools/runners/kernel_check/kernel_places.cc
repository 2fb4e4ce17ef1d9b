#include "tools/runners/kernel_check/kernel_places.h"

#include <algorithm>
#include <fstream>

#include "harness/model/names.h"
#include "tools/build/host/source_tree.h"

namespace tilecheck {

KernelPlace KernelPlaces::Find(const BuiltKernel& kernel, device::Stack stack) {
  if (stack.empty()) return {};
  const std::string& library = stack[0] >= device::kInCubeLibrary ? kernel.cube_library : kernel.vector_library;
  for (uint64_t& address : stack) address %= device::kInCubeLibrary;
  Finding located{.kind = FindingKind::kKernelCrash, .stack = stack};
  symbolizers_.try_emplace(library, library).first->second.Locate(located);
  const auto is_operators = [&](const std::string& place) {
    return std::ranges::none_of(libraries_, [&](const std::filesystem::path& tree) { return IsUnder(place, tree); });
  };
  if (is_operators(located.location)) return {located.location, located.function};
  const auto call = std::ranges::find_if(located.trail, is_operators);
  // A step of the trail ends in a column.
  return call == located.trail.end() ? KernelPlace{} : KernelPlace{.location = call->substr(0, call->rfind(':'))};
}

std::string BufferNameAt(const std::string& location) {
  const size_t colon = location.rfind(':');
  if (colon == std::string::npos) return "";
  std::ifstream file(location.substr(0, colon));
  std::string line;
  for (auto number = std::strtoul(&location[colon + 1], nullptr, 10); number > 0; --number) std::getline(file, line);
  const size_t open = line.find('(', line.find("InitBuf"));
  const size_t comma = line.find(',', open);
  if (comma == std::string::npos) return "";
  std::string_view name = Trim(std::string_view(line).substr(open + 1, comma - open - 1));
  if (name.starts_with("this->")) name.remove_prefix(std::string_view("this->").size());
  return std::string(name);
}

}  // namespace tilecheck

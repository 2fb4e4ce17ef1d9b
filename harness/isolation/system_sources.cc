#include "harness/isolation/system_sources.h"

#include <algorithm>
#include <fstream>

namespace tilecheck {

SystemSources::SystemSources(const std::filesystem::path& program) {
  std::ifstream list(ListBeside(program));
  for (std::string folder; std::getline(list, folder);) folders_.push_back(folder + '/');
}

std::filesystem::path SystemSources::ListBeside(const std::filesystem::path& program) {
  return program.parent_path() / "system_folders";
}

bool SystemSources::IsOperatorSource(std::string_view file) const {
  const auto has = [&](std::string_view part) { return file.find(part) != std::string_view::npos; };
  return !file.empty() && !has("share/tilecheck") && !has("compiler-rt/lib/") &&
         std::ranges::none_of(folders_, [&](const std::string& folder) { return file.starts_with(folder); });
}

const SystemSources& OwnSystemSources() {
  static const SystemSources sources(std::filesystem::read_symlink("/proc/self/exe"));
  return sources;
}

}  // namespace tilecheck

#include "tools/app/relocation.h"

namespace tilecheck {
namespace {

namespace fs = std::filesystem;

// The ends of a path, from the longest to the empty one.
std::vector<fs::path> EndsOf(const fs::path& path) {
  std::vector<fs::path> ends;
  for (auto first = path.begin(); first != path.end(); ++first) {
    if (first->is_absolute()) continue;
    fs::path& end = ends.emplace_back();
    for (auto part = first; part != path.end(); ++part) end /= *part;
  }
  ends.emplace_back();
  return ends;
}

}  // namespace

fs::path FindOperatorAgain(const FindingFile& saved, const fs::path& here, const fs::path& folder_of_file,
                           const OperatorTest& is_the_operator) {
  const fs::path old_folder = saved.spec.folder;
  std::vector<fs::path> candidates;
  const fs::path checkout = ProjectRoot(here);
  if (!saved.project_when_saved.empty()) {
    const fs::path place = old_folder.lexically_relative(saved.project_when_saved);
    candidates = {checkout / place, here / place};
  }
  for (const fs::path& end : EndsOf(old_folder)) candidates.push_back(checkout / end);
  if (!saved.project_from_file.empty())
    candidates.push_back(saved.project_from_file / old_folder.lexically_relative(saved.project_when_saved));
  candidates.push_back(old_folder);
  for (const fs::path& end : EndsOf(old_folder)) {
    for (const fs::path& start : {here, folder_of_file}) {
      for (fs::path above = start; above.has_relative_path(); above = above.parent_path())
        candidates.push_back(above / end);
    }
  }
  for (const fs::path& candidate : candidates) {
    std::error_code unreadable;
    if (fs::is_directory(candidate, unreadable) && is_the_operator(candidate)) return fs::canonical(candidate);
  }
  return {};
}

FindingFile MovedTo(FindingFile saved, const fs::path& folder) {
  const fs::path old_folder = saved.spec.folder;
  const auto move = [&](const fs::path& path) {
    const fs::path moved = (folder / path.lexically_relative(old_folder)).lexically_normal();
    return path.is_absolute() && fs::exists(moved) ? fs::canonical(moved) : path;
  };
  // A place is a path, then one or two numbers after colons.
  const auto move_place = [&](std::string& place) {
    const size_t end = place.find(':', place.rfind('/') + 1);
    if (end != std::string::npos) place.replace(0, end, move(place.substr(0, end)));
  };
  saved.spec = WithPathsChanged(saved.spec, move);
  move_place(saved.reproducer.finding.location);
  for (std::string& step : saved.reproducer.finding.trail) move_place(step);
  return saved;
}

}  // namespace tilecheck

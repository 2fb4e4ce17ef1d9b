#include "tools/report/run_summary.h"

namespace tilecheck {

namespace fs = std::filesystem;

fs::path ReportRoot(const fs::path& path) {
  for (fs::path above = fs::weakly_canonical(fs::absolute(path)); above.has_relative_path();
       above = above.parent_path()) {
    if (fs::exists(above / ".git")) return above;
  }
  return fs::current_path();
}

std::string RelativeTo(const fs::path& path, const fs::path& root) {
  const fs::path relative = path.lexically_normal().lexically_relative(root);
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

}  // namespace tilecheck

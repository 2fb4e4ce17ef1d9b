#include "tools/build/coverage/line_coverage.h"

#include <fmt/format.h>

#include "harness/files/json.h"
#include "harness/isolation/installation.h"
#include "harness/isolation/subprocess.h"
#include "harness/model/names.h"
#include "tools/build/host/source_tree.h"
#include "tools/build/host/toolchain.h"

namespace tilecheck {

namespace fs = std::filesystem;

LineCount CountLines(const LineCoverage& coverage, const fs::path& folder) {
  LineCount count;
  for (const auto& [path, file] : coverage) {
    if (!IsUnder(path, folder)) continue;
    count.hit += file.hit.size();
    count.total += file.lines.size();
  }
  return count;
}

std::string CoverageCollector::Environment() const { return "GCOV_PREFIX=" + counts_.Path().string(); }

void CoverageCollector::AddTo(LineCoverage& coverage, const BuiltOperator& built, const fs::path& root) const {
  for (fs::path notes : built.tiling_objects) {
    // gcov wants the compiler's notes beside the counts.
    const fs::path link = counts_.Path() / notes.replace_extension(".gcno").relative_path();
    fs::create_directories(link.parent_path());
    if (!fs::is_symlink(link)) fs::create_symlink(notes, link);
    const CommandResult result = RunCommand({.arguments = {GcovPath(), "--json-format", "--stdout", link}});
    if (!result.termination.Succeeded()) {
      throw ToolchainError(fmt::format("gcov {}: {}", result.termination.ToString(), Trim(result.err)));
    }
    const Json report = ParseJson(result.out, "the output of gcov");
    for (const Json& file : report.at("files")) {
      const fs::path path = fs::weakly_canonical(file.at("file").get<std::string>());
      if (!IsUnder(path, root)) continue;
      for (const Json& line : file.at("lines")) {
        const int number = line.at("line_number").get<int>();
        coverage[path].lines.insert(number);
        if (line.at("count") != 0) coverage[path].hit.insert(number);
      }
    }
  }
}

}  // namespace tilecheck

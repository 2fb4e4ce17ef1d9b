#include "tools/report/reach.h"

#include <fmt/format.h>

#include "tools/report/text.h"

namespace tilecheck {

uint64_t Reach::CoveredLines() const {
  uint64_t lines = 0;
  for (const SourceCoverage& source : sources) lines += source.covered;
  return lines;
}

uint64_t Reach::TotalLines() const {
  uint64_t lines = CoveredLines();
  for (const SourceCoverage& source : sources) lines += source.uncovered.size();
  return lines;
}

std::string ToString(const Reach& reach) {
  const std::string code = reach.sources.empty()
                               ? Counted(reach.edges, "edge")
                               : fmt::format("{} of {} lines", reach.CoveredLines(), reach.TotalLines());
  return fmt::format("{}, {}", code, Counted(reach.tiling_keys.size(), "tiling key"));
}

}  // namespace tilecheck

// `tilecheck explain`: what a kind of finding means, and how it is fixed.
#include <fmt/format.h>

#include <memory>

#include "tools/cli/command.h"
#include "tools/report/kind_guide.h"

namespace tilecheck {
namespace {

RunStatus ExplainKind(const std::string& kind) {
  if (!kind.empty()) {
    fmt::print("{}", FormatGuide(GuideTo(ParseFindingKind(kind))));
    return RunStatus::kClean;
  }
  for (const KindGuide& guide : AllKindGuides()) fmt::print("### {}\n\n{}\n", ToString(guide.kind), FormatGuide(guide));
  return RunStatus::kClean;
}

const SubcommandRegistration kExplain([] {
  auto kind = std::make_shared<std::string>();
  return Subcommand{"explain",
                    "Say what a kind of finding means, with a faulty example and its fix",
                    "  tilecheck explain division-by-zero",
                    {{"KIND", "As a finding names it (default: every kind)", kind.get()}},
                    [kind] { return ExplainKind(*kind); }};
});

}  // namespace
}  // namespace tilecheck

// What each kind of finding means and how it is fixed. `tilecheck explain`, the HTML report, the SARIF rules and
// docs/checks.md all take their text from here.
#pragma once

#include <span>
#include <string>

#include "harness/model/finding.h"

namespace tilecheck {

/// Code in the sentences stands between backticks.
struct KindGuide {
  FindingKind kind;
  const char* meaning;
  const char* faulty_code;
  const char* remedy;
  const char* fixed_code;
  const char* when_to_baseline;
};

std::span<const KindGuide> AllKindGuides();
const KindGuide& GuideTo(FindingKind kind);

/// The whole guide as Markdown without a heading, which also reads well on a terminal.
std::string FormatGuide(const KindGuide& guide);

}  // namespace tilecheck

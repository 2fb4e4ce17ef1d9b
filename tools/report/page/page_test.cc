#include "tools/report/page/page.h"

#include <gmock/gmock.h>

namespace tilecheck {
namespace {

using testing::HasSubstr;

TEST(Page, ManyPicturesDoNotSwellItAndItSaysWhichAreLeftOut) {
  constexpr size_t kPictureBytes = 100'000;
  constexpr size_t kOperators = 200;
  RunReport report;
  for (size_t number = 0; number < kOperators; ++number) {
    const std::string op = "Op" + std::to_string(number);
    TrackedFinding tracked = Track(op, op, "chip", {.kind = FindingKind::kKernelBounds});
    tracked.picture.assign(kPictureBytes, 'x');
    report.operators.push_back({.op = op, .folder = op, .title = op, .findings = {tracked}});
  }
  const std::string page = FormatHtml(report, ".");
  EXPECT_LT(page.size(), kOperators * kPictureBytes / 5);
  EXPECT_LT(page.find("<img "), page.find("no room for the picture"));
  EXPECT_THAT(page, HasSubstr("no room for the picture"));
}

}  // namespace
}  // namespace tilecheck

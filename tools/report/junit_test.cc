#include "tools/report/junit.h"

#include <pugixml.hpp>

#include "harness/testing/test_files.h"

namespace tilecheck {
namespace {

TEST(Junit, CountsVerdictsAndKeepsTextAsText) {
  using Verdict = JunitCase::Verdict;
  const std::string xml = FormatJunit({{"a<b", {{"ok"}, {"\"x\" & 尾", Verdict::kFailed, "]]><i>\x1b\xff\nmore"}}},
                                       {"c", {{"e", Verdict::kError, "no"}}}});
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str()));
  const auto root = document.child("testsuites");
  EXPECT_EQ(root.attribute("tests").as_int(), 3);
  EXPECT_EQ(root.attribute("failures").as_int(), 1);
  EXPECT_EQ(root.attribute("errors").as_int(), 1);
  const auto failed = root.first_child().last_child();
  EXPECT_STREQ(failed.attribute("name").value(), "\"x\" & 尾");
  EXPECT_STREQ(failed.child("failure").text().get(), "]]><i>?\xEF\xBF\xBD\nmore");
}

}  // namespace
}  // namespace tilecheck

#include "tools/report/junit.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>

#include "harness/files/json.h"

namespace tilecheck {
namespace {

using Result = JunitCase::Verdict;

// XML 1.0 has no way to hold control characters or bytes that are not UTF-8, and compiler output has both.
std::string XmlText(const std::string& bytes) {
  std::string text = ValidUtf8(bytes);
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; }, '?');
  return text;
}

void AddCounts(pugi::xml_node node, const std::vector<JunitCase>& cases) {
  const auto add = [&](const char* name, long long count) {
    auto attribute = node.attribute(name) ? node.attribute(name) : node.append_attribute(name);
    attribute = attribute.as_llong() + count;
  };
  add("tests", std::ssize(cases));
  add("failures", std::ranges::count(cases, Result::kFailed, &JunitCase::verdict));
  add("errors", std::ranges::count(cases, Result::kError, &JunitCase::verdict));
  add("skipped", std::ranges::count(cases, Result::kSkipped, &JunitCase::verdict));
}

}  // namespace

std::string FormatJunit(const std::vector<JunitSuite>& suites) {
  constexpr const char* kElements[] = {"system-out", "failure", "error", "skipped"};
  pugi::xml_document document;
  auto root = document.append_child("testsuites");
  for (const JunitSuite& suite : suites) {
    auto suite_node = root.append_child("testsuite");
    suite_node.append_attribute("name") = XmlText(suite.name).c_str();
    AddCounts(suite_node, suite.cases);
    AddCounts(root, suite.cases);
    for (const JunitCase& test : suite.cases) {
      auto node = suite_node.append_child("testcase");
      node.append_attribute("classname") = XmlText(suite.name).c_str();
      node.append_attribute("name") = XmlText(test.name).c_str();
      node.append_attribute("time") = fmt::format("{:.3f}", test.seconds).c_str();
      if (test.verdict == Result::kPassed && test.details.empty()) continue;
      const std::string details = XmlText(test.details);
      auto child = node.append_child(kElements[static_cast<size_t>(test.verdict)]);
      if (!test.type.empty()) child.append_attribute("type") = test.type.c_str();
      if (test.verdict != Result::kPassed)
        child.append_attribute("message") = details.substr(0, details.find('\n')).c_str();
      child.text() = details.c_str();
    }
  }
  std::ostringstream out;
  document.save(out, "  ");
  return out.str();
}

}  // namespace tilecheck

// Builds HTML in which users' text stays text.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace tilecheck {

/// Valid UTF-8 that is safe between tags and in a quoted attribute.
std::string EscapeHtml(std::string_view text);

template <class Value>
auto AsHtmlText(const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else {
    return EscapeHtml(std::string(value));
  }
}

/// The pattern is markup, and every argument is text.
template <class... Values>
std::string Html(const char* pattern, const Values&... values) {
  return fmt::format(fmt::runtime(pattern), AsHtmlText(values)...);
}

/// One of our own sentences, in which code stands between backticks.
std::string Prose(std::string_view sentence);

/// The class that gives a verdict, a standing, a status or a kernel's state its colour in page.css.
std::string ClassFor(std::string words);

/// A small label, in the colour of `colour`, or else of its own text.
std::string Tag(const std::string& text, const std::string& colour = "");

/// Text in a box, beside a button that copies it. `attributes` are markup for the element that holds the text.
std::string CopyBox(const std::string& text, const std::string& attributes = "");

/// A `details` element whose body the browser builds only when it is opened, so that a page of a thousand operators
/// opens at once. Where scripts run, a `noscript` element is only text to the parser; the page's script unpacks it.
/// Where they do not, the browser shows the body as it is.
std::string LazyDetails(const std::string& attributes, const std::string& summary, const std::string& body);

}  // namespace tilecheck

#include "tools/report/page/markup.h"

#include <algorithm>

#include "harness/files/json.h"

namespace tilecheck {

std::string EscapeHtml(std::string_view text) {
  std::string escaped;
  for (const char c : ValidUtf8(text)) {
    switch (c) {
      case '&': escaped += "&amp;"; break;
      case '<': escaped += "&lt;"; break;
      case '>': escaped += "&gt;"; break;
      case '"': escaped += "&#34;"; break;
      case '\'': escaped += "&#39;"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::string Prose(std::string_view sentence) {
  std::string html;
  bool in_code = false;
  for (const char c : EscapeHtml(sentence)) {
    if (c == '`') in_code = !in_code;
    html += c != '`' ? std::string(1, c) : in_code ? "<code>" : "</code>";
  }
  return html;
}

std::string ClassFor(std::string words) {
  std::ranges::replace(words, ' ', '-');
  return words;
}

std::string Tag(const std::string& text, const std::string& colour) {
  return Html(R"(<span class="tag {}">{}</span>)", ClassFor(colour.empty() ? text : colour), text);
}

std::string CopyBox(const std::string& text, const std::string& attributes) {
  return fmt::format(R"(<div class="copy"><code {}>{}</code><button type="button" hidden>Copy</button></div>)",
                     attributes, EscapeHtml(text));
}

std::string LazyDetails(const std::string& attributes, const std::string& summary, const std::string& body) {
  return fmt::format("<details {}><summary>{}</summary><noscript>{}</noscript></details>\n", attributes, summary, body);
}

}  // namespace tilecheck

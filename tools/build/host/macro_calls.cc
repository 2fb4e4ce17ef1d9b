#include "tools/build/host/macro_calls.h"

#include "harness/files/cpp_text/scanner.h"
#include "harness/model/names.h"

namespace tilecheck {
namespace {

/// `text` starts after the opening parenthesis.
std::vector<std::string_view> ArgumentsAt(std::string_view text) {
  std::vector<std::string_view> arguments;
  auto start = text.begin();
  for (int depth = 0; !text.empty() && depth >= 0;) {
    const std::string_view piece = TakePiece(text).text;
    depth += static_cast<int>(piece == "(" || piece == "{") - static_cast<int>(piece == ")" || piece == "}");
    if (depth > 0 || (depth == 0 && piece != ",")) continue;
    arguments.push_back(Trim(std::string_view(start, piece.begin())));
    start = text.begin();
  }
  return arguments;
}

}  // namespace

std::vector<MacroCall> FindMacroCalls(std::string_view code, std::string_view macro) {
  std::vector<MacroCall> calls;
  for (size_t at = code.find(macro); at != std::string_view::npos; at = code.find(macro, at + 1)) {
    const std::string_view rest = Trim(code.substr(at + macro.size()));
    if ((at > 0 && IsWordCharacter(code[at - 1])) || !rest.starts_with('(')) continue;
    MacroCall call{code.substr(0, at), ArgumentsAt(rest.substr(1))};
    if (!call.arguments.empty()) calls.push_back(std::move(call));
  }
  return calls;
}

}  // namespace tilecheck

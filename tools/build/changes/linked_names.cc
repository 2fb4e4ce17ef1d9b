#include "tools/build/changes/linked_names.h"

#include <algorithm>
#include <span>
#include <vector>

#include "harness/files/cpp_text/scanner.h"

namespace tilecheck {
namespace {

using Statement = std::span<const SourcePiece>;

std::vector<SourcePiece> PiecesOutsideDirectives(std::string_view source) {
  std::vector<SourcePiece> pieces;
  for (bool in_directive = false; !source.empty();) {
    const SourcePiece piece = TakePiece(source);
    in_directive = piece.text == "#" || (in_directive && piece.kind != SourcePiece::Kind::kLineEnd);
    if (!in_directive && !piece.IsGap()) pieces.push_back(piece);
  }
  return pieces;
}

bool HasPiece(Statement statement, std::string_view text) {
  return std::ranges::find(statement, text, &SourcePiece::text) != statement.end();
}

/// Adds the names that a statement may be about: each that stands outside parentheses and before any `=`, and is
/// followed by a parameter list, a size, a value or nothing. The qualifier of such a name is added too.
void AddSubjects(Statement statement, std::set<std::string>& names) {
  int depth = 0;
  for (size_t i = 0; i < statement.size() && (depth > 0 || statement[i].text != "="); ++i) {
    depth += static_cast<int>(statement[i].text == "(") - static_cast<int>(statement[i].text == ")");
    if (depth != 0 || statement[i].kind != SourcePiece::Kind::kName) continue;
    const std::string_view next = i + 1 < statement.size() ? statement[i + 1].text : "=";
    if (next != "(" && next != "[" && next != "=" && statement[i].text != "operator") continue;
    if (statement[i].text == "const" || statement[i].text == "noexcept") continue;
    names.emplace(statement[i].text);
    if (i >= 2 && statement[i - 1].text == "::") names.emplace(statement[i - 2].text);
  }
}

/// Adds the name of the class whose body follows. It is the last name before the list of base classes.
void AddClass(Statement head, std::set<std::string>& names) {
  std::string_view name;
  for (const SourcePiece& piece : head) {
    if (piece.text == ":") break;
    if (piece.kind == SourcePiece::Kind::kName && piece.text != "final") name = piece.text;
  }
  names.emplace(name);
}

}  // namespace

// The text is cut into statements at `;`, `{` and `}`. Those that stand directly in a named namespace are read; inside
// any other braces, only an `extern` one can matter to the linker.
LinkedNames FindLinkedNames(std::string_view source) {
  const std::vector<SourcePiece> pieces = PiecesOutsideDirectives(source);
  LinkedNames names;
  size_t start = 0;
  int inner_depth = 0;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const std::string_view end = pieces[i].text;
    if (end != ";" && end != "{" && end != "}") continue;
    const Statement statement(pieces.data() + start, i - start);
    start = i + 1;
    if (end == ";" && HasPiece(statement, "extern")) AddSubjects(statement, names.declared);
    if (inner_depth > 0 || end == "}") {
      inner_depth = std::max(0, inner_depth + static_cast<int>(end == "{") - static_cast<int>(end == "}"));
      continue;
    }
    const bool is_function = HasPiece(statement, "(");
    if (end == "{" && !statement.empty()) {
      if (statement.back().kind == SourcePiece::Kind::kString) continue;  // extern "C"
      if (HasPiece(statement, "namespace") && statement.back().text != "namespace") continue;
    }
    if (end == "{") inner_depth = 1;
    if (HasPiece(statement, "static") || HasPiece(statement, "using") || HasPiece(statement, "namespace")) continue;
    if (end == "{" && (HasPiece(statement, "class") || HasPiece(statement, "struct"))) {
      AddClass(statement, names.declared);
      if (!is_function) continue;
    }
    const bool only_declares =
        end == ";" && !HasPiece(statement, "=") && (is_function || HasPiece(statement, "extern"));
    AddSubjects(statement, only_declares ? names.declared : names.defined);
  }
  return names;
}

}  // namespace tilecheck
